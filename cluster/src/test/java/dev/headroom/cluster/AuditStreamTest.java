package dev.headroom.cluster;

import static dev.headroom.cluster.AuditLogFollowerTest.entry;
import static dev.headroom.cluster.AuditLogFollowerTest.numbers;
import static dev.headroom.cluster.Collected.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.headroom.ingest.kinds.KindCatalog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class AuditStreamTest {
  private final Collected sink = new Collected();

  @Test
  void passesOnEachEntryOfAnyEnvelopeWhileThePipeStaysOpen() throws IOException {
    Pipe pipe = Pipe.open();
    String cloudWatch = JsonMapper.shared()
        .writerWithDefaultPrettyPrinter()
        .writeValueAsString(Map.of("events", List.of(Map.of("message", entry(2).strip()))));
    try (Feed feed = AuditStream.start(
        Channels.newInputStream(pipe.source()), "test", KindCatalog.SHIPPED, sink)) {
      try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
        out.write(entry(1).getBytes(UTF_8));
        eventually(() -> numbers(sink).equals(List.of(1)));
        sink.down = true;
        out.write((cloudWatch + "\n").getBytes(UTF_8));
        eventually(() -> feed.health().get(0).problem() != null);
        sink.down = false;
        eventually(() -> numbers(sink).equals(List.of(1, 2)));
        eventually(() -> feed.health().get(0).problem() == null);
      }

      eventually(() -> feed.health().get(0).problem() != null);
      assertThat(feed.health().get(0).problem()).startsWith("standard input has ended");
    }
  }

  @Test
  void readsWhatTheCloudRecipesPrint() {
    JsonMapper json = JsonMapper.shared();
    String awsTail = "2026-01-01T00:00:01 " + entry(1);
    String polls = IntStream.of(2, 3)
        .mapToObj(
            n -> List.of(Map.of("TableName", "PrimaryResult", "log_s", entry(n).strip())))
        .map(rows -> json.writerWithDefaultPrettyPrinter().writeValueAsString(rows) + "\n")
        .collect(Collectors.joining("[]\n", "[]\n", ""));
    InputStream in = new ByteArrayInputStream((awsTail + polls).getBytes(UTF_8));
    try (Feed feed = AuditStream.start(in, "test", KindCatalog.SHIPPED, sink)) {
      eventually(() -> feed.health().get(0).problem() != null);

      assertThat(numbers(sink)).containsExactly(1, 2, 3);
      assertThat(feed.health().get(0).skipped()).isZero();
    }
  }

  @Test
  void readsOnlyAFewHeavyEntriesAheadOfAFailingSinkAndLosesNone() {
    String pod = "\"requestObject\":{\"metadata\":{},\"spec\":{\"containers\":["
        + String.join(",", Collections.nCopies(5000, "{\"name\":\"app\"}")) + "]}},\"verb\"";
    byte[] log = IntStream.range(0, 100)
        .mapToObj(n -> entry(n).replace("\"verb\"", pod))
        .collect(Collectors.joining())
        .getBytes(UTF_8);
    ByteArrayInputStream in = new ByteArrayInputStream(log);
    sink.down = true;
    try (Feed feed = AuditStream.start(in, "test", KindCatalog.SHIPPED, sink)) {
      eventually(() -> feed.health().get(0).problem() != null);
      await().during(Duration.ofSeconds(1)).until(() -> in.available() > log.length / 2);

      sink.down = false;
      eventually(() -> numbers(sink).size() == 100);
    }
  }

  @Test
  void saysSoWhenTheInputIsNoAuditLog() {
    InputStream text = new ByteArrayInputStream("Unable to locate credentials\n".getBytes(UTF_8));
    try (Feed feed = AuditStream.start(text, "test", KindCatalog.SHIPPED, sink)) {
      eventually(() -> feed.health().get(0).problem() != null);

      assertThat(feed.health().get(0).problem()).startsWith("standard input is no audit log");
    }
  }
}
