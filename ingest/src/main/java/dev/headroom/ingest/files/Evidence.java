package dev.headroom.ingest.files;

import dev.headroom.history.BadInputException;
import dev.headroom.history.Fact;
import dev.headroom.ingest.input.InputFile;
import dev.headroom.ingest.json.JsonTemplates;
import dev.headroom.ingest.kinds.KindCatalog;
import dev.headroom.ingest.objects.FactSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Streams audit entries, cloud exports, Events and {@code kubectl get} dumps as facts. The format
 * is told from the content, and gzip is unpacked. Threads may share an instance.
 */
public final class Evidence {
  /** Reads an Avro container, which this module knows only by its first bytes. */
  @FunctionalInterface
  public interface ExportReader {
    void read(String name, InputStream in, Consumer<Fact> sink) throws IOException;
  }

  private static final int BUFFER_BYTES = 1 << 18;

  private final String cluster;
  private final StreamedClusters streamed;
  private final KindCatalog kinds;
  private final @Nullable ExportReader exports;

  public Evidence(String cluster) {
    this(cluster, KindCatalog.SHIPPED, null);
  }

  public Evidence(String cluster, KindCatalog kinds, @Nullable ExportReader exports) {
    this(cluster, kinds, exports, warning -> {});
  }

  /** {@code warnings} hears when streams turn out to hold more than one cluster. */
  public Evidence(
      String cluster,
      KindCatalog kinds,
      @Nullable ExportReader exports,
      Consumer<String> warnings) {
    this.streamed = new StreamedClusters(cluster, warnings);
    this.kinds = kinds;
    this.cluster = cluster;
    this.exports = exports;
  }

  /**
   * Reads to the end, and leaves the stream open. An audit entry's facts are given as soon as it
   * has arrived; a dump's at the end.
   *
   * @param name what messages call the input
   * @throws BadInputException if it has content, and none of that is evidence
   */
  public ReadCounts read(String name, InputStream in, Consumer<Fact> sink) throws IOException {
    return read(name, in, sink, problem -> {});
  }

  /** For a stream that may never end: {@code skips} hears the cause of each skip at once. */
  public ReadCounts read(String name, InputStream in, Consumer<Fact> sink, Consumer<String> skips)
      throws IOException {
    FileReading reading = reading(name, BUFFER_BYTES, sink);
    reading.onSkip(skips);
    reading.readAny(InputFile.content(in), exports);
    Optional<String> complaint = reading.complaint();
    if (complaint.isPresent()) {
      throw new BadInputException(complaint.get());
    }
    reading.finish();
    return reading.counts();
  }

  /**
   * Reads files, folders and {@code -}, one after another. A file in a folder that is no evidence
   * is passed over with a warning; so are torn lines.
   *
   * @throws BadInputException if a path is unreadable or no evidence
   */
  public ReadCounts read(List<String> paths, Consumer<Fact> sink, Consumer<String> warnings) {
    return new Loader(cluster, kinds, exports, warnings, Progress.SILENT)
        .load(paths, List.of(sink));
  }

  /** Reads whole lines of a followed log. Whatever is unreadable is counted, never thrown. */
  public ReadCounts readLines(String name, byte[] lines, Consumer<Fact> sink) {
    FileReading reading = reading(name, Math.min(lines.length + 1, BUFFER_BYTES), sink);
    try {
      reading.readJson(new ByteArrayInputStream(lines));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    reading.finish();
    return reading.counts();
  }

  private FileReading reading(String name, int bufferBytes, Consumer<Fact> sink) {
    FactSink facts = new FactSink(cluster, kinds, sink);
    return new FileReading(
        name, new ReadingTools(facts, streamed, JsonTemplates.none(), new byte[bufferBytes]));
  }
}
