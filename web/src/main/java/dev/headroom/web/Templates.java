package dev.headroom.web;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/** The templates, compiled by the build. They escape every value for the place where it stands. */
final class Templates {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(null, ContentType.Html, null, "dev.headroom.web.templates");

  private Templates() {}

  static String render(String name, Map<String, Object> parameters) {
    StringOutput output = new StringOutput();
    ENGINE.render(name + ".jte", parameters, output);
    return output.toString();
  }
}
