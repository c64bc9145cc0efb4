package dev.headroom.streams;

import dev.headroom.history.NamespaceId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The partitions whose stores are restored and open in this instance. */
final class Shards {
  private static final long LATE_MILLIS = 300;

  private final int partitionCount;
  private final Map<Integer, Shard> open = new ConcurrentHashMap<>();

  private final LongAdder recordsReadLate = new LongAdder();

  Shards(int partitionCount) {
    this.partitionCount = partitionCount;
  }

  int partitionOf(NamespaceId namespace) {
    return Keys.partitionOf(namespace, partitionCount);
  }

  void add(Shard shard) {
    open.put(shard.partition(), shard);
  }

  void remove(Shard shard) {
    open.remove(shard.partition(), shard);
  }

  /** Notes how long a record had waited in the topic. */
  void recordRead(long waitedMillis) {
    if (waitedMillis > LATE_MILLIS) {
      recordsReadLate.increment();
    }
  }

  long recordsReadLate() {
    return recordsReadLate.sum();
  }

  List<Shard> all() {
    return List.copyOf(open.values());
  }
}
