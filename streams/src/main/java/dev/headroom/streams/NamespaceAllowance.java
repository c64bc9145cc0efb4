package dev.headroom.streams;

import dev.headroom.history.Detail;
import dev.headroom.history.Fact;
import dev.headroom.history.Outcome;

/** How many namespaces a partition may hold, since each has a place in memory. */
record NamespaceAllowance(long most) {
  private static final long HEAP_EACH = 8 << 10;

  static NamespaceAllowance ofThisProcess(int partitions) {
    return new NamespaceAllowance(Runtime.getRuntime().maxMemory() / HEAP_EACH / partitions);
  }

  /**
   * Anybody can name any namespace in a request that fails, so such names get a quarter of the room
   * and never keep a real namespace out.
   */
  boolean admits(Fact fact, Catalog catalog) {
    if (fact.namespace().isClusterWide() || catalog.extent(fact.namespace()) != null) {
      return true;
    }
    boolean mayNotExist = fact.detail() instanceof Detail.Attempt attempt
        && attempt.outcome() instanceof Outcome.Failed;
    return catalog.namespaces().size() < (mayNotExist ? most / 4 : most);
  }
}
