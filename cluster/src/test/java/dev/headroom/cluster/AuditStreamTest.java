package dev.headroom.cluster;

import static dev.headroom.cluster.AuditLogFollowerTest.entry;
import static dev.headroom.cluster.AuditLogFollowerTest.numbers;
import static dev.headroom.cluster.Collected.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Map;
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
    try (Feed feed = AuditStream.start(Channels.newInputStream(pipe.source()), "test", sink)) {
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
  void saysSoWhenTheInputIsNoAuditLog() {
    InputStream text = new ByteArrayInputStream("Unable to locate credentials\n".getBytes(UTF_8));
    try (Feed feed = AuditStream.start(text, "test", sink)) {
      eventually(() -> feed.health().get(0).problem() != null);

      assertThat(feed.health().get(0).problem()).startsWith("standard input:");
    }
  }
}
