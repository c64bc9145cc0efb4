package dev.headroom.history;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A history small enough to hold whole. */
public final class MemoryHistory implements History {
  private final SortedMap<NamespaceId, List<Fact>> facts = new TreeMap<>();
  private final Coverage coverage;

  public MemoryHistory(Collection<Fact> all) {
    Map<NamespaceId, SortedMap<Fact, Fact>> distinct = new HashMap<>();
    for (Fact fact : all) {
      distinct
          .computeIfAbsent(fact.namespace(), unused -> new TreeMap<>(Fact.IN_ORDER))
          .merge(fact, fact, Fact::preferred);
    }
    distinct.forEach((namespace, sorted) -> facts.put(namespace, List.copyOf(sorted.values())));
    long end = all.stream().mapToLong(Fact::time).max().orElse(0);
    boolean audited = all.stream().anyMatch(fact -> fact.source() == Fact.Source.AUDIT);
    List<Coverage.Outage> outages = facts.values().stream()
        .flatMap(List::stream)
        .flatMap(fact -> Coverage.Outage.of(fact).stream())
        .toList();
    coverage = new Coverage(end, end, audited, outages);
  }

  @Override
  public List<NamespaceId> namespaces() {
    return facts.keySet().stream()
        .filter(namespace -> !namespace.isClusterWide())
        .toList();
  }

  @Override
  public void forEach(NamespaceId namespace, long until, Consumer<Fact> action) {
    List<Fact> all = new ArrayList<>(facts.getOrDefault(namespace, List.of()));
    List<Fact> shared = facts.get(NamespaceId.clusterWide(namespace.cluster()));
    if (shared != null && !namespace.isClusterWide()) {
      all.addAll(0, shared);
      all.sort(Fact.IN_ORDER);
    }
    for (Fact fact : all) {
      if (fact.time() <= until) {
        action.accept(fact);
      }
    }
  }

  @Override
  public Coverage coverage() {
    return coverage;
  }
}
