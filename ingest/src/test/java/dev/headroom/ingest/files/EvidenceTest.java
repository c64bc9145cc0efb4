package dev.headroom.ingest.files;

import static dev.headroom.ingest.Samples.VARIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.history.Fact;
import dev.headroom.ingest.Samples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  private final Random random = new Random(Long.getLong("fuzz.seed", 1));

  /** Entries in any order, of which the last is torn. */
  private byte[] batch() {
    List<String> lines = new ArrayList<>(VARIED);
    Collections.shuffle(lines, random);
    String text = String.join("\n", lines.subList(0, 20));
    return text.substring(0, text.length() - 1 - random.nextInt(200)).getBytes(UTF_8);
  }

  private static Samples.Read read(Evidence evidence, byte[] batch) {
    List<Fact> facts = new ArrayList<>();
    ReadCounts counts = evidence.readLines("log", batch, facts::add);
    return new Samples.Read(facts, counts);
  }

  @Test
  void aBatchIsReadAlikeWhateverIsReadBeforeOrBesideIt() {
    List<byte[]> batches = Stream.generate(this::batch).limit(60).toList();
    List<Samples.Read> alone =
        batches.stream().map(batch -> read(new Evidence("c"), batch)).toList();
    Evidence shared = new Evidence("c");

    List<CompletableFuture<List<Samples.Read>>> threads = IntStream.range(0, 3)
        .mapToObj(thread -> CompletableFuture.supplyAsync(
            () -> batches.stream().map(batch -> read(shared, batch)).toList(),
            work -> new Thread(work).start()))
        .toList();

    assertThat(alone).allMatch(read -> !read.facts().isEmpty());
    threads.forEach(thread -> assertThat(thread.join()).isEqualTo(alone));
  }
}
