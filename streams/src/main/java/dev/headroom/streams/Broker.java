package dev.headroom.streams;

import dev.headroom.history.BadInputException;
import dev.headroom.history.NamespaceId;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** A Kafka cluster with Headroom's topics on it. Close it after whatever uses it. */
public final class Broker implements AutoCloseable {
  private static final String PREFIX = "headroom.topic.prefix";
  private static final String PARTITIONS = "headroom.partitions";
  private static final int EMBEDDED_PARTITIONS = 2;
  private static final int EXTERNAL_PARTITIONS = 6;

  private final Map<String, Object> client = new HashMap<>();
  private final @Nullable EmbeddedKafka embedded;
  private final Admin admin;
  private final Topics topics;

  private Broker(String address, Properties given, @Nullable EmbeddedKafka embedded) {
    this.embedded = embedded;
    int partitions =
        partitions(given, embedded == null ? EXTERNAL_PARTITIONS : EMBEDDED_PARTITIONS);
    given
        .stringPropertyNames()
        .forEach(name -> client.put(name, given.getProperty(name).strip()));
    client.keySet().removeAll(Set.of(PREFIX, PARTITIONS));
    client.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, address);
    client.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
    admin = admin(address);
    try {
      topics =
          Topics.ensure(admin, address, given.getProperty(PREFIX, "headroom").strip(), partitions);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Starts a broker in this process, on loopback, which syncs every write to {@code folder}. */
  public static Broker embedded(Path folder) {
    EmbeddedKafka kafka = EmbeddedKafka.start(folder.toAbsolutePath(), 0);
    return new Broker(kafka.address(), new Properties(), kafka);
  }

  /**
   * Connects to an existing cluster.
   *
   * @param propertiesFile settings for Kafka's clients, such as TLS and SASL
   */
  public static Broker external(String bootstrapServers, @Nullable Path propertiesFile) {
    Properties given = new Properties();
    if (propertiesFile != null) {
      try (Reader text = Files.newBufferedReader(propertiesFile)) {
        given.load(text);
      } catch (IOException | IllegalArgumentException e) {
        throw new BadInputException(
            propertiesFile + ": cannot be read as a properties file in UTF-8 ("
                + e.getClass().getSimpleName() + ")",
            e);
      }
    }
    return external(bootstrapServers, given);
  }

  static Broker external(String bootstrapServers, Properties given) {
    return new Broker(bootstrapServers, given, null);
  }

  public int partitionCount() {
    return topics.partitions();
  }

  public int partitionOf(NamespaceId namespace) {
    return Keys.partitionOf(namespace, topics.partitions());
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    if (embedded != null) {
      embedded.close();
    }
  }

  Topics topics() {
    return topics;
  }

  Admin admin() {
    return admin;
  }

  /** A copy, for the caller to add to. */
  Map<String, Object> clientSettings() {
    return new HashMap<>(client);
  }

  private Admin admin(String address) {
    Map<String, Object> settings = clientSettings();
    settings.putIfAbsent(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, "20000");
    settings.putIfAbsent(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, "10000");
    try {
      return Admin.create(settings);
    } catch (KafkaException e) {
      // A JAAS error can quote the password, so neither it nor its cause is passed on.
      String problem = Failures.describe(e);
      boolean secret = e.getCause() instanceof IllegalArgumentException
          && client.containsKey("sasl.jaas.config");
      throw new BadInputException("cannot use Kafka at " + address + ": "
          + (secret
              ? "check sasl.jaas.config and sasl.mechanism in the properties file"
              : problem));
    }
  }

  private static int partitions(Properties given, int fallback) {
    String text = given.getProperty(PARTITIONS, String.valueOf(fallback)).strip();
    if (!text.matches("[1-9]\\d{0,2}")) {
      throw new BadInputException(PARTITIONS + " must be from 1 to 999, not \"" + text + "\"");
    }
    return Integer.parseInt(text);
  }
}
