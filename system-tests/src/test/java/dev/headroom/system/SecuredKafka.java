package dev.headroom.system;

import dev.headroom.streams.EmbeddedKafka;
import dev.headroom.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A Kafka broker apart from Headroom, which demands TLS and a SASL password. */
final class SecuredKafka implements AutoCloseable {
  static final String PASSWORD = "kafka-9e41d2";

  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=u password=\""
          + PASSWORD + "\"";

  private final int port = Ports.free();
  private final Path logs;
  private final Path clientProperties;
  private final Map<String, String> security;
  private EmbeddedKafka server;

  SecuredKafka(Path folder, SelfSigned certificate) throws IOException {
    logs = Files.createDirectories(folder.resolve("logs"));
    // The listener keeps its name, whatever its protocol.
    security = Map.of(
        "listener.security.protocol.map", "PLAINTEXT:SASL_SSL,CONTROLLER:PLAINTEXT",
        "inter.broker.listener.name", "PLAINTEXT",
        "sasl.enabled.mechanisms", "PLAIN",
        "sasl.mechanism.inter.broker.protocol", "PLAIN",
        "listener.name.plaintext.plain.sasl.jaas.config", LOGIN + " user_u=\"" + PASSWORD + "\";",
        "ssl.keystore.type", "PEM",
        "ssl.keystore.key", Files.readString(certificate.key()),
        "ssl.keystore.certificate.chain", Files.readString(certificate.chain()),
        "ssl.truststore.type", "PEM",
        "ssl.truststore.location", certificate.chain().toString());
    clientProperties = Files.writeString(
        folder.resolve("client.properties"), """
        security.protocol=SASL_SSL
        sasl.mechanism=PLAIN
        sasl.jaas.config=%s;
        ssl.truststore.type=PEM
        ssl.truststore.location=%s
        headroom.partitions=4
        """.formatted(LOGIN, certificate.chain()));
    server = EmbeddedKafka.start(logs, port, security);
  }

  /** What makes {@code serve} use this broker, and watch no cluster. */
  String[] options() {
    return new String[] {
      "--no-watch", "--kafka=" + server.address(), "--kafka-config=" + clientProperties
    };
  }

  void restart() {
    server.close();
    server = EmbeddedKafka.start(logs, port, security);
  }

  @Override
  public void close() {
    server.close();
  }
}
