package dev.headroom.ingest.files;

import dev.headroom.history.Coverage;
import dev.headroom.history.CoverageBuilder;
import dev.headroom.history.Fact;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.RecordingClock;
import dev.headroom.history.Weight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sorts one thread's facts into runs by namespace, which go to disk when memory is full. */
final class Sorter implements Consumer<Fact>, AutoCloseable {
  private final long capacity;
  private final long clock;
  private final Set<NamespaceId> refusing;
  private final Map<NamespaceId, List<Fact>> held = new HashMap<>();
  private long heldWeight;
  private @Nullable SpillFile spillFile;

  final Map<NamespaceId, List<Iterable<Fact>>> runs = new HashMap<>();
  final CoverageBuilder covered;
  final RecordingClock times;

  /** The namespaces with a fact ahead of the clock, which is counted once repeats are known. */
  final Set<NamespaceId> ahead = new HashSet<>();

  /**
   * @param capacity the weight of the facts that memory may hold
   * @param refusing where it adds the namespaces that have a refusal
   */
  Sorter(long capacity, Set<NamespaceId> refusing, long clock) {
    this.clock = clock;
    covered = new CoverageBuilder(clock);
    times = new RecordingClock(clock);
    this.refusing = refusing;
    this.capacity = capacity;
  }

  @Override
  public void accept(Fact fact) {
    held.computeIfAbsent(fact.namespace(), unused -> new ArrayList<>()).add(fact);
    if (fact.source() != Fact.Source.INFERRED) {
      times.saw(fact.time());
    }
    if (Coverage.isAhead(fact.time(), clock)) {
      ahead.add(fact.namespace());
    } else {
      covered.add(fact);
    }
    if (fact.isRefusal()) {
      refusing.add(fact.namespace());
    }
    heldWeight += Weight.of(fact);
    if (heldWeight > capacity) {
      spill();
    }
  }

  /** Once anything is on disk all of it goes there, which leaves the memory to the answer. */
  void finish() {
    if (spillFile != null) {
      spill();
    } else {
      endRuns(sorted -> sorted);
    }
  }

  private void spill() {
    spillFile = spillFile == null ? new SpillFile() : spillFile;
    endRuns(spillFile::append);
  }

  private void endRuns(Function<List<Fact>, Iterable<Fact>> store) {
    held.forEach((namespace, facts) -> {
      facts.sort(Fact.IN_ORDER);
      runs.computeIfAbsent(namespace, unused -> new ArrayList<>()).add(store.apply(facts));
    });
    held.clear();
    heldWeight = 0;
  }

  @Override
  public void close() {
    if (spillFile != null) {
      spillFile.close();
    }
  }
}
