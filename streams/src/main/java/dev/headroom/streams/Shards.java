package dev.headroom.streams;

import dev.headroom.history.NamespaceId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The partitions whose stores are restored and open in this instance. */
final class Shards {
  private final int partitionCount;
  private final Map<Integer, Shard> open = new ConcurrentHashMap<>();

  private final LongAdder recordsRead = new LongAdder();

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

  void countRecord() {
    recordsRead.increment();
  }

  long recordsRead() {
    return recordsRead.sum();
  }

  List<Shard> all() {
    return List.copyOf(open.values());
  }
}
