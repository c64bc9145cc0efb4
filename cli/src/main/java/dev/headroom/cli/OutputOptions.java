package dev.headroom.cli;

import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** {@code -o}, for the commands that print a table or JSON. */
final class OutputOptions {
  enum Format {
    TABLE,
    JSON
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (the default) or json.")
  private Format format = Format.TABLE;

  boolean isTable() {
    return format == Format.TABLE;
  }

  <A> void print(A answer, Consumer<A> asTable) {
    if (format == Format.JSON) {
      Terminal.json(answer);
    } else {
      asTable.accept(answer);
    }
  }
}
