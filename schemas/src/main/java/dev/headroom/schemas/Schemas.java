package dev.headroom.schemas;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;

/** The schema files: today's, and a whole copy of each released version. */
final class Schemas {
  /** Each uses only the types of those before it. */
  private static final List<String> FILES = List.of(
      "common",
      "objects",
      "policies",
      "workloads",
      "edits",
      "fact",
      "finding",
      "summary",
      "bookkeeping");

  private static final Map<String, Schema> TYPES = parseAll();

  private Schemas() {}

  static Schema current(String name) {
    return Objects.requireNonNull(TYPES.get("dev.headroom." + name), name);
  }

  /** Oldest first. */
  static List<Schema> released(String name) {
    List<Schema> versions = new ArrayList<>();
    while (true) {
      String file = "released/" + name + "-" + (versions.size() + 1);
      if (Schemas.class.getResource(file + ".avsc") == null) {
        return versions;
      }
      versions.add(parse(new Schema.Parser(), file));
    }
  }

  private static Map<String, Schema> parseAll() {
    Schema.Parser parser = new Schema.Parser();
    FILES.forEach(file -> parse(parser, file));
    return parser.getTypes();
  }

  private static Schema parse(Schema.Parser parser, String file) {
    try (InputStream text = Schemas.class.getResourceAsStream(file + ".avsc")) {
      return parser.parse(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
