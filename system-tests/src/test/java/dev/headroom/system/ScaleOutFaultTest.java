package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two instances and an ingest-only one on an external Kafka, with TLS and tokens throughout. */
class ScaleOutFaultTest {
  private final AuditRecording incidents = new AuditRecording(AuditRecording.INCIDENTS);

  @Test
  void answersAlikeThroughABrokerRestartAndTheLossOfAnInstance(@TempDir Path folder)
      throws Exception {
    SelfSigned certificate = SelfSigned.in(folder);
    List<String> batches =
        incidents.shuffledBatches(new Random(Long.getLong("faults.seed", 1)), 10);
    try (SecuredKafka kafka = new SecuredKafka(folder.resolve("kafka"), certificate);
        Instance first =
            new Instance(folder.resolve("first"), certificate, kafka.options()).start();
        Instance second =
            new Instance(folder.resolve("second"), certificate, kafka.options()).start();
        Instance feeder = new Instance(folder.resolve("feeder"), kafka.options())) {
      feeder.start("--ingest-only", "--cluster-name=edge", "--audit-log=-");
      Stream.of(first, second, feeder).forEach(Instance::awaitReady);
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> partitionsOf(first) == 2 && partitionsOf(second) == 2);

      batches.subList(0, 5).forEach(batch -> AuditRecording.deliver(batch, first));
      kafka.restart();
      batches.subList(5, 10).forEach(batch -> AuditRecording.deliver(batch, second));
      feeder
          .process()
          .input()
          .write((String.join("\n", batches) + "\n").getBytes(StandardCharsets.UTF_8));
      feeder.process().input().flush();

      incidents.awaitAnswersFrom(first, "default");
      incidents.awaitAnswersFrom(second, "edge");
      assertThat(feeder.get("/api/v1/usage").body()).contains("only ingests");
      assertThat(first.send("/peer/reach", Instance.READ_TOKEN, "{}").code()).isEqualTo(401);
      assertThat(first.exportedFacts()).isEqualTo(incidents.facts("default", "edge"));

      first.kill();
      incidents.awaitAnswersFrom(second, "default");
      assertThat(first.log() + second.log() + feeder.log())
          .doesNotContain(
              SecuredKafka.PASSWORD,
              Instance.READ_TOKEN,
              Instance.INGEST_TOKEN,
              Instance.PEER_TOKEN);
    }
  }

  private static int partitionsOf(Instance instance) {
    return instance
        .send("/peer/reach", Instance.PEER_TOKEN, "{}")
        .succeeded()
        .path("partitions")
        .size();
  }
}
