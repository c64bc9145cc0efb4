package dev.headroom.streams;

import dev.headroom.testkit.Needs;
import java.nio.file.Path;
import org.testcontainers.kafka.KafkaContainer;

/** A real broker for tests: in a container where Docker exists, and in this process otherwise. */
record TestKafka(String address, Runnable stop) implements AutoCloseable {
  static TestKafka start(Path folder) {
    if (Needs.hasDocker()) {
      KafkaContainer container = new KafkaContainer("apache/kafka:4.4.0");
      container.start();
      return new TestKafka(container.getBootstrapServers(), container::stop);
    }
    EmbeddedKafka embedded = EmbeddedKafka.start(folder, 0);
    return new TestKafka(embedded.address(), embedded::close);
  }

  @Override
  public void close() {
    stop.run();
  }
}
