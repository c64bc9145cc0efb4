package dev.headroom.streams;

import dev.headroom.history.Fact;
import dev.headroom.history.Times;
import dev.headroom.history.UnreachableException;
import dev.headroom.schemas.Codec;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Appends facts to the history topic. Threads may share it, and it needs no pipeline. */
public final class Publisher implements AutoCloseable {
  static final int MOST_IN_FLIGHT = 50_000;
  private static final Duration WAIT_FOR_ROOM = Duration.ofSeconds(2);

  private final Broker broker;
  private final Producer<byte[], byte[]> producer;
  private final Semaphore room = new Semaphore(MOST_IN_FLIGHT, true);
  private final Map<TopicPartition, Long> acknowledged = new ConcurrentHashMap<>();

  public Publisher(Broker broker) {
    this.broker = broker;
    Map<String, Object> settings = broker.clientSettings();
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true");
    // A partition that has just been made may refuse a first batch and take the second, after which
    // the first is out of sequence until it times out.
    settings.putIfAbsent(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    settings.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
    settings.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 5);
    settings.putIfAbsent(ProducerConfig.BUFFER_MEMORY_CONFIG, 16L << 20);
    // Together these stay below the 30 s for which the API server waits for its webhook.
    settings.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5_000);
    settings.putIfAbsent(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);
    int requestMillis =
        Integer.parseInt(String.valueOf(settings.get(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)));
    settings.putIfAbsent(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, requestMillis + 5_000);
    producer = broker.newClient(
        () -> new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
  }

  /**
   * Returns once the facts are durable. After any failure, it is safe to publish them all again.
   *
   * @throws OverloadedException if too many facts are in flight
   * @throws UnreachableException if the broker does not take them
   */
  public void publish(List<Fact> facts) {
    int permits = Math.min(facts.size(), MOST_IN_FLIGHT);
    reserve(permits);
    try {
      KafkaErrors.await(send(facts), "store facts in Kafka");
    } catch (KafkaException | UnreachableException e) {
      throw broker.failedTo("store facts in Kafka", e);
    } finally {
      room.release(permits);
    }
  }

  /**
   * Waits until queries reflect all that has been published here so far, whichever instance holds it.
   *
   * @throws UnreachableException if that takes longer than {@code timeout}
   */
  public void awaitVisible(Duration timeout) {
    Map<TopicPartition, Long> pending = new HashMap<>(acknowledged);
    BooleanSupplier allFiled = () -> {
      Map<TopicPartition, Long> filed = broker.filedUntil();
      pending.entrySet().removeIf(sent -> filed.getOrDefault(sent.getKey(), 0L) > sent.getValue());
      return pending.isEmpty();
    };
    if (!pending.isEmpty() && !Retry.until(timeout, allFiled)) {
      throw new UnreachableException("the facts are stored, but queries do not reflect them after "
          + timeout.toSeconds() + " s; they will once a server has caught up");
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }

  private void reserve(int permits) {
    try {
      if (!room.tryAcquire(permits, WAIT_FOR_ROOM.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new OverloadedException(
            "facts are arriving faster than Kafka stores them; try again");
      }
    } catch (InterruptedException e) {
      throw KafkaErrors.interrupted(e);
    }
  }

  private CompletableFuture<Boolean> send(List<Fact> facts) {
    List<ProducerRecord<byte[], byte[]>> records =
        facts.stream().flatMap(this::recordsOf).toList();
    CompletableFuture<Boolean> stored = new CompletableFuture<>();
    AtomicInteger left = new AtomicInteger(records.size());
    if (records.isEmpty()) {
      stored.complete(true);
    }
    // Stop at the first failure, or each further send would wait for the broker in turn.
    for (int i = 0; i < records.size() && !stored.isDone(); i++) {
      var unused = producer.send(records.get(i), (written, failure) -> {
        if (failure != null) {
          stored.completeExceptionally(failure);
          return;
        }
        acknowledged.merge(
            new TopicPartition(written.topic(), written.partition()), written.offset(), Math::max);
        if (left.decrementAndGet() == 0) {
          stored.complete(true);
        }
      });
    }
    return stored;
  }

  private Stream<ProducerRecord<byte[], byte[]>> recordsOf(Fact fact) {
    byte[] whole = Codec.FACT.encode(fact);
    if (whole.length <= HistoryProcessor.LARGEST_FACT) {
      return recordsOf(fact, whole);
    }
    return OversizedFacts.abridged(fact)
        .map(Codec.FACT::encode)
        .filter(abridged -> abridged.length <= HistoryProcessor.LARGEST_FACT)
        .findFirst()
        .map(abridged -> recordsOf(fact, abridged))
        .orElseGet(() -> deadLetterOf(fact, whole));
  }

  /** Cut short, it is set aside and does not hold up its batch for ever. */
  private Stream<ProducerRecord<byte[], byte[]>> deadLetterOf(Fact fact, byte[] whole) {
    // The sight from which a past was inferred is as large, and records the gap.
    return fact.source() == Fact.Source.INFERRED
        ? Stream.empty()
        : Stream.concat(
            recordsOf(fact, Arrays.copyOf(whole, HistoryProcessor.LARGEST_FACT)),
            recordsOf(LeftOutFacts.OBJECTS.gapFor(fact, Times.micros(Instant.now()))));
  }

  private Stream<ProducerRecord<byte[], byte[]>> recordsOf(Fact fact, byte[] value) {
    byte[] key = Keys.label(fact.namespace());
    IntStream partitions = fact.namespace().isClusterWide()
        ? IntStream.range(0, broker.partitionCount())
        : IntStream.of(broker.partitionOf(fact.namespace()));
    return partitions.mapToObj(
        partition -> new ProducerRecord<>(broker.topics().history(), partition, key, value));
  }
}
