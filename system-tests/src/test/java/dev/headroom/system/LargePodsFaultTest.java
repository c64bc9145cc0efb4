package dev.headroom.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.testkit.Finished;
import dev.headroom.testkit.Program;
import dev.headroom.testkit.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A tenant chooses how many containers a pod has, so a few hundred pods can outweigh the heap. */
class LargePodsFaultTest {
  private static final int CONTAINERS = 2000;
  private static final String FULL =
      "exceeded quota: few, requested: pods=1, used: pods=1, limited: pods=1";
  private static final String ENTRY = """
      {"auditID":"%s","verb":"create","user":{"username":"bot"},\
      "objectRef":{"resource":"pods","namespace":"bulky","name":"web"},\
      "responseStatus":{"code":403,"message":"pods \\"web\\" is forbidden: %s"},\
      "requestObject":{"metadata":{"name":"web"},"spec":{"containers":[%s]}},\
      "requestReceivedTimestamp":"%s"}
      """;

  private final Instant start = Instant.now().minusSeconds(3600);

  @TempDir
  private Path folder;

  @Test
  void aFileOfThemIsReadInAHeapThatCannotHoldIt() throws IOException {
    Path log = Files.writeString(folder.resolve("log"), batch(0, 200));

    JsonNode answer = Program.headroom()
        .withEnv("HEADROOM_JAVA_OPTS", "-Xmx96m -XX:ActiveProcessorCount=2")
        .run("denials", "--from", log.toString(), "-o", "json")
        .json();

    assertThat(attempts(answer)).isEqualTo(200);
  }

  @Test
  void aQuestionThatCannotFitSaysSo() throws IOException {
    Path log = Files.writeString(folder.resolve("log"), batch(0, 40));

    // With a second thread, the heap may run out while it loads a class, which is another error.
    Finished failed = Program.headroom()
        .withEnv("HEADROOM_JAVA_OPTS", "-Xmx12m -XX:ActiveProcessorCount=1")
        .run("simulate", "--from", log.toString());

    assertThat(failed.exitCode()).isEqualTo(2);
    assertThat(failed.err()).hasLineCount(1).contains("MiB of heap; raise -Xmx");
  }

  @Tag("long")
  @Test
  void theServerCountsEveryAttemptOfSeveralBatchesAtOnce() throws IOException {
    int each = 200;
    // Importing a repeat returns once all before it is in the answers.
    Path repeat = Files.writeString(folder.resolve("log"), batch(0, 1));
    try (Instance server = new Instance(folder.resolve("data"), "--no-watch").start()) {
      List<String> batches =
          IntStream.range(0, 4).mapToObj(n -> batch(n * each, each)).toList();
      server.awaitReady();

      List<CompletableFuture<Reply>> replies = batches.stream()
          .map(batch -> CompletableFuture.supplyAsync(
              () -> server.audit(batch), work -> new Thread(work).start()))
          .toList();
      replies.forEach(reply -> reply.join().succeeded());
      server.client().run("import", repeat.toString()).succeeded();

      assertThat(attempts(server.get("/api/v1/denials?namespace=bulky").succeeded()))
          .isEqualTo(4L * each);
    }
  }

  private String batch(int first, int count) {
    return IntStream.range(first, first + count).mapToObj(this::entry).collect(joining());
  }

  private String entry(int n) {
    String list = IntStream.range(0, CONTAINERS)
        .mapToObj(i -> "{\"name\":\"c" + n + "-" + i + "\",\"resources\":{\"requests\":{\"cpu\":\""
            + (1 + n + i) + "m\",\"memory\":\"" + (1 + i) + "Mi\"}}}")
        .collect(joining(","));
    return ENTRY.formatted(n, FULL, list, start.plusSeconds(n));
  }

  private static long attempts(JsonNode answer) {
    return answer
        .path("items")
        .valueStream()
        .mapToLong(item -> item.path("attempts").asLong())
        .sum();
  }
}
