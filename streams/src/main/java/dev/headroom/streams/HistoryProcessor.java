package dev.headroom.streams;

import dev.headroom.history.Fact;
import dev.headroom.history.NamespaceId;
import dev.headroom.schemas.Codec;
import dev.headroom.schemas.Expiry;
import dev.headroom.schemas.Extent;
import dev.headroom.schemas.Finding;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Files each record of one partition in the journal. Reviews and sweeps then run by the clock. */
final class HistoryProcessor implements Processor<byte[], byte[], byte[], Object> {
  /** With its key, a row must stay within Kafka's default limit of a megabyte. */
  static final int LARGEST_FACT = 400_000;

  /** On a fact that retention appends again: the time as of which it counts as stored. */
  private static final String RENEWED = "renewed";

  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration COMMIT_TICK = Duration.ofMillis(250);

  private final PipelineSettings settings;
  private final OpenPartitions partitions;

  @SuppressWarnings("NullAway.Init") // Kafka Streams calls init first.
  private ProcessorContext<byte[], Object> context;

  @SuppressWarnings("NullAway.Init")
  private PartitionStores stores;

  @SuppressWarnings("NullAway.Init")
  private FindingsUpdater updater;

  @SuppressWarnings("NullAway.Init")
  private CheckpointWriter checkpoints;

  private long lateRecordsSeen;
  private boolean caughtUp = true;

  HistoryProcessor(PipelineSettings settings, OpenPartitions partitions) {
    this.settings = settings;
    this.partitions = partitions;
  }

  @Override
  public void init(ProcessorContext<byte[], Object> given) {
    context = given;
    stores = new PartitionStores(context, settings, partitions.foldBudget(), this::flag);
    updater = new FindingsUpdater(stores, settings, now());
    checkpoints = new CheckpointWriter(stores, settings.checkpoints());
    Retention retention = new Retention(stores, settings, this::appendSweep);
    everyTick(8, deadline -> updater.runUrgent(now(), deadline));
    everyTick(25, deadline -> updater.runRoutine(now(), deadline));
    everyTick(25, deadline -> updater.runMinor(now(), deadline));
    everyTick(
        50,
        deadline -> stores.ahead().release(now(), (namespace, time) -> {
          outdate(namespace, time);
          updater.changed(namespace, now());
        }));
    // A backlog is seldom in order, and would outdate checkpoints as fast as they were made.
    context.schedule(
        TICK, PunctuationType.WALL_CLOCK_TIME, time -> checkpoints.run(now(), caughtUp));
    everyTick(50, deadline -> retention.run(now(), deadline));
    context.schedule(COMMIT_TICK, PunctuationType.WALL_CLOCK_TIME, time -> commitIfCaughtUp());
    partitions.add(stores);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    partitions.recordRead(context.currentSystemTimeMs() - record.timestamp());
    byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
    Object read;
    try {
      read = Codec.EXPIRY.recognises(value) ? Codec.EXPIRY.decode(value) : Codec.FACT.decode(value);
    } catch (Codec.UnreadableException e) {
      setAside(record, value, String.valueOf(e.getMessage()));
      return;
    }
    if (read instanceof Expiry expiry) {
      expire(expiry);
    } else if (value.length > LARGEST_FACT) {
      setAside(record, value, "a fact of more than " + LARGEST_FACT + " bytes");
    } else if (read instanceof Fact fact && belongsHere(fact.namespace())) {
      if (partitions.namespaces().admits(fact, stores.catalog())) {
        file(fact, value, record);
      } else {
        Fact gap = LeftOutFacts.NAMESPACES.gapFor(fact, now());
        store(gap, Codec.FACT.encode(gap), now());
        setAside(record, value, "a namespace past the limit for this heap");
      }
    } else {
      setAside(record, value, "a fact in the wrong partition for its namespace");
    }
  }

  @Override
  public void close() {
    // A task can be closed before it has started.
    if (stores != null) {
      partitions.remove(stores);
    }
    if (updater != null) {
      updater.close();
    }
    if (checkpoints != null) {
      checkpoints.close();
    }
  }

  private void everyTick(int oneIn, Consumer<Deadline> work) {
    PunctuationThrottle throttle = new PunctuationThrottle(partitions, oneIn);
    context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, time -> throttle.run(work));
  }

  /** Rare commits clear a backlog sooner; without one, an import is waiting to see its facts. */
  private void commitIfCaughtUp() {
    long lateRecords = partitions.recordsReadLate();
    caughtUp = lateRecords == lateRecordsSeen;
    if (caughtUp) {
      context.commit();
    }
    lateRecordsSeen = lateRecords;
  }

  private void flag(Finding finding) {
    forward(
        HistoryTopology.FINDINGS, Keys.label(finding.namespace()), finding, new RecordHeaders());
    if (finding.open() && !finding.historic()) {
      context.commit();
    }
  }

  private boolean belongsHere(NamespaceId namespace) {
    return namespace.isClusterWide()
        || stores.catalog().extent(namespace) != null
        || partitions.partitionOf(namespace) == stores.partition();
  }

  private void file(Fact fact, byte[] encoded, Record<byte[], byte[]> record) {
    Header renewed = record.headers().lastHeader(RENEWED);
    boolean isRenewal =
        renewed != null && renewed.value() != null && renewed.value().length == Long.BYTES;
    long storedAt =
        isRenewal ? ByteBuffer.wrap(renewed.value()).getLong() : record.timestamp() * 1000;
    if (store(fact, encoded, storedAt)) {
      updater.changed(fact, now());
    } else if (isRenewal) {
      stores.journal().renew(fact, storedAt);
    }
  }

  /** Whether the journal changed. */
  private boolean store(Fact fact, byte[] encoded, long storedAt) {
    Journal.Effect effect = stores.journal().add(fact, encoded, storedAt);
    if (effect == Journal.Effect.NONE) {
      return false;
    }
    outdate(fact.namespace(), fact.time());
    if (effect == Journal.Effect.ADDED) {
      stores.ahead().added(fact, now());
    }
    Extent extent = Objects.requireNonNullElseGet(
        stores.catalog().extent(fact.namespace()), () -> Extent.empty(now()));
    stores
        .catalog()
        .factsChanged(fact.namespace(), extent.including(fact, effect == Journal.Effect.ADDED));
    return true;
  }

  /** Call this before the catalog hears of a change, so that no query pairs it with an old fold. */
  private void outdate(NamespaceId namespace, long time) {
    for (NamespaceId each : stores.affectedBy(namespace)) {
      checkpoints.outdate(each, time);
      LiveFold live = stores.liveFolds().find(each);
      if (live != null) {
        live.changedAt(time);
      }
    }
  }

  private void expire(Expiry expiry) {
    Extent extent = stores.catalog().extent(expiry.namespace());
    int dropped = extent == null ? 0 : stores.journal().expire(expiry);
    if (extent != null && dropped > 0) {
      outdate(expiry.namespace(), Long.MIN_VALUE);
      stores
          .catalog()
          .factsChanged(expiry.namespace(), extent.without(dropped, expiry.happenedBefore()));
      stores.findings().expire(expiry);
      updater.expired(expiry.namespace(), now());
    }
  }

  private void appendSweep(Retention.Sweep sweep) {
    Expiry expiry = sweep.expiry();
    byte[] key = Keys.label(expiry.namespace());
    byte[] renewedAt =
        ByteBuffer.allocate(Long.BYTES).putLong(expiry.storedBefore()).array();
    for (Fact fact : sweep.renewed()) {
      append(key, Codec.FACT.encode(fact), new RecordHeaders().add(RENEWED, renewedAt));
    }
    append(key, Codec.EXPIRY.encode(expiry), new RecordHeaders());
  }

  private void append(byte[] key, byte[] value, Headers headers) {
    forward(
        HistoryTopology.UPKEEP,
        key,
        new HistoryTopology.Upkeep(stores.partition(), value),
        headers);
  }

  private void setAside(Record<byte[], byte[]> record, byte[] value, String problem) {
    String origin = context
        .recordMetadata()
        .map(place -> place.topic() + "/" + place.partition() + "/" + place.offset())
        .orElse("");
    Headers headers = new RecordHeaders()
        .add("problem", problem.getBytes(StandardCharsets.UTF_8))
        .add("origin", origin.getBytes(StandardCharsets.UTF_8));
    forward(
        HistoryTopology.DEAD_LETTERS,
        clipped(Objects.requireNonNullElse(record.key(), new byte[0])),
        clipped(value),
        headers);
    stores.countDeadLetter();
  }

  /** A dead letter too large to send would stop the topology. */
  private static byte[] clipped(byte[] bytes) {
    return Arrays.copyOf(bytes, Math.min(bytes.length, LARGEST_FACT));
  }

  private void forward(String sink, byte[] key, Object value, Headers headers) {
    context.forward(new Record<>(key, value, context.currentSystemTimeMs(), headers), sink);
  }

  private long now() {
    return context.currentSystemTimeMs() * 1000;
  }
}
