package dev.headroom.ingest;

import dev.headroom.history.Actor;
import dev.headroom.history.Detail;
import dev.headroom.history.Fact;
import dev.headroom.history.NamespaceId;
import java.util.function.Consumer;

/** Where one cluster's facts go. One thread uses it at a time. */
final class Facts {
  private static final Interner<NamespaceId> NAMESPACES = new Interner<>();

  private final String cluster;
  private final Consumer<Fact> sink;

  Facts(String cluster, Consumer<Fact> sink) {
    this.cluster = cluster;
    this.sink = sink;
  }

  void add(String namespace, long time, String id, Fact.Source source, Actor actor, Detail detail) {
    NamespaceId home = NAMESPACES.of(new NamespaceId(cluster, namespace));
    sink.accept(new Fact(home, time, id, source, actor, detail));
  }
}
