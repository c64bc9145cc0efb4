package dev.headroom.admission;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Kubernetes' rules for the spelling of names, in its own words. */
final class NameSyntax {
  private static final int LONGEST_NAME = 63;
  private static final int LONGEST_SUBDOMAIN = 253;
  private static final String NAME = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
  private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
  private static final Pattern NAME_PATTERN = Pattern.compile(NAME);
  private static final Pattern LABEL_PATTERN = Pattern.compile(LABEL);
  private static final String NAME_RULE =
      "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an"
          + " alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for"
          + " validation is '" + NAME + "')";
  private static final String SUBDOMAIN_RULE =
      "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or"
          + " '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex"
          + " used for validation is '" + LABEL + "(\\." + LABEL + ")*')";

  private NameSyntax() {}

  /** What is wrong with a policy's own name. An empty one is yet to be generated. */
  static List<Violation.Invalid> ofObject(String name) {
    return name.isEmpty() ? List.of() : at("metadata.name", name, subdomain(name));
  }

  /** What is wrong with a name such as {@code cpu} or {@code example.com/gpu}. */
  static List<Violation.Invalid> ofQualified(String path, String name) {
    String[] parts = name.split("/", -1);
    if (parts.length > 2) {
      String rule = "a qualified name " + NAME_RULE
          + " with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
      return at(path, name, List.of(rule));
    }
    List<String> broken = new ArrayList<>();
    if (parts.length == 2) {
      List<String> prefix = parts[0].isEmpty() ? List.of("must be non-empty") : subdomain(parts[0]);
      prefix.forEach(rule -> broken.add("prefix part " + rule));
    }
    String last = parts[parts.length - 1];
    if (last.isEmpty()) {
      broken.add("name part must be non-empty");
    } else if (last.length() > LONGEST_NAME) {
      broken.add("name part " + tooLong(LONGEST_NAME));
    }
    if (!NAME_PATTERN.matcher(last).matches()) {
      broken.add("name part " + NAME_RULE);
    }
    return at(path, name, broken);
  }

  private static List<String> subdomain(String name) {
    List<String> broken = new ArrayList<>();
    if (name.length() > LONGEST_SUBDOMAIN) {
      broken.add(tooLong(LONGEST_SUBDOMAIN));
    }
    if (!Stream.of(name.split("\\.", -1)).allMatch(LABEL_PATTERN.asMatchPredicate())) {
      broken.add(SUBDOMAIN_RULE);
    }
    return broken;
  }

  private static String tooLong(int longest) {
    return "must be no more than " + longest + " characters";
  }

  private static List<Violation.Invalid> at(String path, String name, List<String> rules) {
    return rules.stream().map(rule -> Violation.Invalid.value(path, name, rule)).toList();
  }
}
