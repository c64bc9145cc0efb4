package dev.headroom.server;

import dev.headroom.server.query.Shard;
import dev.headroom.streams.Broker;
import dev.headroom.streams.LocalHistory;
import dev.headroom.streams.Pipeline;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The partitions that Kafka Streams has given this instance. */
record PipelineShard(Supplier<Broker> broker, Supplier<Pipeline> pipeline) implements Shard {
  @Override
  public Snapshot snapshot() {
    LocalHistory history = pipeline.get().history();
    return new Snapshot(history.partitions(), history, history::version);
  }

  @Override
  public int partitionCount() {
    return broker.get().partitionCount();
  }

  @Override
  public Set<String> peers() {
    Map<Integer, String> owners = new HashMap<>(pipeline.get().owners());
    owners.keySet().removeAll(pipeline.get().history().partitions());
    return Set.copyOf(owners.values());
  }
}
