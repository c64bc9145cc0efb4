package dev.headroom.analysis;

import dev.headroom.analysis.DenialDetail.Evidence;
import dev.headroom.analysis.DenialDetail.Source;
import dev.headroom.analysis.DenialDetail.Step;
import dev.headroom.analysis.Happening.Proof;
import dev.headroom.history.Fact;
import dev.headroom.history.Times;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts attempts, in memory that stays the same however many there are. */
final class Attempts {
  private static final int MOST_STEPS = 120;

  private record Share(long count, long first, Fact latest) {}

  private final Map<Source, Share> bySource = new EnumMap<>(Source.class);
  private final Users users;
  private SortedMap<Long, Long> steps = new TreeMap<>();
  private long step = Times.SECOND;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  Attempts() {
    users = new Users();
  }

  Attempts(Attempts original) {
    bySource.putAll(original.bySource);
    users = original.users.copy();
    steps.putAll(original.steps);
    step = original.step;
    first = original.first;
    last = original.last;
  }

  void add(Proof proof) {
    Fact fact = proof.fact();
    Share old = bySource.get(proof.source());
    // A condition says that there was an attempt; seeing it again adds none.
    long count = old != null && proof.source() == Source.CONDITION ? 0 : proof.count();
    bySource.put(
        proof.source(),
        old == null
            ? new Share(count, proof.first(), fact)
            : new Share(old.count() + count, Math.min(old.first(), proof.first()), fact));
    first = Math.min(first, proof.first());
    last = Math.max(last, fact.time());
    if (proof.source() == Source.AUDIT_LOG) {
      users.add(fact.actor().user());
    }
    while (last / step - first / step >= MOST_STEPS) {
      widen();
    }
    if (proof.source() != Source.CONDITION) {
      steps.merge(fact.time() / step, count, Long::sum);
    }
  }

  private void widen() {
    SortedMap<Long, Long> wider = new TreeMap<>();
    steps.forEach((index, count) -> wider.merge(index / 2, count, Long::sum));
    steps = wider;
    step *= 2;
  }

  long count() {
    return Math.max(1, steps.values().stream().mapToLong(Long::longValue).sum());
  }

  boolean isUndercount() {
    return bySource.containsKey(Source.EVENTS) || bySource.containsKey(Source.CONDITION);
  }

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  List<String> users() {
    return users.list();
  }

  Duration step() {
    return Duration.of(step, ChronoUnit.MICROS);
  }

  List<Step> rate() {
    return steps.entrySet().stream()
        .map(each -> new Step(Times.instant(each.getKey() * step), each.getValue()))
        .toList();
  }

  List<Evidence> evidence() {
    List<Evidence> evidence = new ArrayList<>();
    bySource.forEach((source, share) -> evidence.add(new Evidence(
        source,
        share.count(),
        Times.instant(share.first()),
        Times.instant(share.latest().time()),
        share.latest().id(),
        share.latest().actor().agent())));
    return evidence;
  }
}
