package dev.headroom.cluster;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** An earlier part of a log, beside it under the name that a rotation gave it. */
record RotatedLog(Path path, long modified) {
  /** The parts written at or after a time, oldest first. */
  static List<RotatedLog> since(Path log, long modified) throws IOException {
    Pattern names = namesFor(String.valueOf(log.getFileName()));
    try (Stream<Path> files = Files.list(log.toAbsolutePath().resolveSibling(""))) {
      return files
          .filter(file -> names.matcher(String.valueOf(file.getFileName())).matches())
          .map(file -> new RotatedLog(file, file.toFile().lastModified()))
          .filter(part -> part.modified() >= modified)
          .sorted(Comparator.comparingLong(RotatedLog::modified))
          .toList();
    }
  }

  InputStream open() throws IOException {
    InputStream in = Files.newInputStream(path);
    try {
      return path.toString().endsWith(".gz") ? new GZIPInputStream(in) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  boolean holds(LogPosition position) throws IOException {
    try (InputStream in = open()) {
      in.skipNBytes(position.tailStart());
      return position.endsWith(in.readNBytes(position.tailLength()));
    } catch (EOFException | ZipException shorterOrDamaged) {
      return false;
    }
  }

  /** logrotate's {@code audit.log.1}, and the API server's {@code audit-2025-01-31T10-00-00.000.log}. */
  private static Pattern namesFor(String name) {
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    String numbered = Pattern.quote(name) + "[-.]\\d[-\\d]*";
    String dated = Pattern.quote(name.substring(0, dot)) + "-\\d{4}-?\\d\\d[-.T\\d]*"
        + Pattern.quote(name.substring(dot));
    return Pattern.compile("(" + numbered + "|" + dated + ")(\\.gz)?");
  }
}
