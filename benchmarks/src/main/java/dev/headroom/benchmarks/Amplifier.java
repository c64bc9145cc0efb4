package dev.headroom.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.testkit.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Makes a large audit log of copies of the example recording, an hour apart and each with its own ids. */
final class Amplifier {
  static final Path RECORDING = Project.file("examples/incidents/audit.jsonl.gz");

  private static final Pattern VARYING =
      Pattern.compile("(?<=\"namespace\":\"|/namespaces/)(?<namespace>[a-z-]+)"
          + "|(?<=\")(?<hour>\\d{4}-\\d\\d-\\d\\dT\\d\\d)(?=:)"
          + "|(?<=\")\\p{XDigit}{8}(?=-\\p{XDigit}{4}-\\p{XDigit}{4}-)");

  /** Part of an entry, as it reads in one copy. */
  @FunctionalInterface
  private interface Piece {
    String in(int lap, int copy);
  }

  private final List<List<Piece>> entries;
  private final Map<String, Map<Integer, String>> laterHours = new HashMap<>();

  Amplifier() throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(RECORDING))) {
      entries = new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.contains("\"resource\":\"namespaces\""))
          .map(this::pieces)
          .toList();
    }
  }

  /** Every copy has namespaces of its own. */
  void write(int width, int length, Writer out) throws IOException {
    write(width, length, false, out);
  }

  /** All laps stay in the recording's own namespaces. */
  void writeDeep(int length, Writer out) throws IOException {
    write(1, length, true, out);
  }

  private void write(int width, int length, boolean sameNamespaces, Writer out) throws IOException {
    for (int lap = 0; lap < length; lap++) {
      for (List<Piece> entry : entries) {
        for (int copy = lap * width; copy < (lap + 1) * width; copy++) {
          for (Piece piece : entry) {
            out.write(
                sameNamespaces && piece instanceof NamespaceSuffix ? "" : piece.in(lap, copy));
          }
        }
      }
    }
  }

  private record NamespaceSuffix() implements Piece {
    @Override
    public String in(int lap, int copy) {
      return "-c" + copy;
    }
  }

  private List<Piece> pieces(String line) {
    List<Piece> pieces = new ArrayList<>();
    int from = 0;
    for (Matcher found = VARYING.matcher(line); found.find(); from = found.end()) {
      boolean isNamespace = found.group("namespace") != null;
      String before = line.substring(from, isNamespace ? found.end() : found.start());
      String hour = found.group("hour");
      pieces.add((lap, copy) -> before);
      if (isNamespace) {
        pieces.add(new NamespaceSuffix());
      } else if (hour != null) {
        pieces.add((lap, copy) -> later(hour, lap));
      } else {
        pieces.add((lap, copy) -> HexFormat.of().toHexDigits(copy));
      }
    }
    String rest = line.substring(from) + "\n";
    pieces.add((lap, copy) -> rest);
    return pieces;
  }

  private String later(String hour, int laps) {
    return laterHours
        .computeIfAbsent(hour, unused -> new HashMap<>())
        .computeIfAbsent(
            laps,
            unused -> Instant.parse(hour + ":00:00Z")
                .plus(laps, ChronoUnit.HOURS)
                .toString()
                .substring(0, hour.length()));
  }
}
