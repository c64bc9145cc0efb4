package dev.headroom.simulator;

import dev.headroom.history.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one workload goes through in one replay. */
final class Experience {
  private static final int KEPT_REFUSALS = 32;

  /** A refusal, with the name of what was refused. */
  record Refusal(String name, Ruling ruling) {}

  int running;
  long decisions;
  long newlyDenied;
  long newlyAdmitted;

  private @Nullable List<Refusal> refusals;
  private @Nullable Set<String> assumptions;
  private long firstDenied = Life.NEVER;
  private int lacking;
  private int mostLacking;
  private int turnedAway;
  private long lackingSince;
  private long blockedFor;

  boolean isBlocked() {
    return refusals != null;
  }

  /** The first refusal, and the first of each other kind of object or rule, up to a limit. */
  List<Refusal> refusals() {
    return refusals == null ? List.of() : refusals;
  }

  void refused(String name, Ruling ruling, long now) {
    if (refusals == null) {
      refusals = new ArrayList<>(1);
      firstDenied = now;
    }
    if (refusals.size() < KEPT_REFUSALS && !knows(ruling)) {
      refusals.add(new Refusal(name, ruling));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Like objects share one instance.
  private boolean knows(Ruling ruling) {
    for (Refusal known : refusals()) {
      if (known.ruling().object() == ruling.object()) {
        return true;
      }
    }
    return false;
  }

  /** Counts a refused object or resize that no modelled controller accounts for. */
  void turnAway() {
    turnedAway++;
  }

  /** Changes how many refused objects it is waiting for. */
  void lack(int change, long now) {
    blockedFor += lacking > 0 ? now - lackingSince : 0;
    lackingSince = now;
    lacking += change;
    mostLacking = Math.max(mostLacking, lacking);
  }

  void assume(String assumption) {
    if (assumptions == null) {
      assumptions = new LinkedHashSet<>();
    }
    assumptions.add(assumption);
  }

  List<String> assumptions() {
    return assumptions == null ? List.of() : List.copyOf(assumptions);
  }

  WorkloadImpact.Fate fate(long end) {
    long length = blockedFor + (lacking > 0 ? Math.max(0, end - lackingSince) : 0);
    return new WorkloadImpact.Fate(
        isBlocked(),
        running,
        Duration.ofMillis(length / 1000),
        Math.max(isBlocked() ? 1 : 0, Math.max(mostLacking, turnedAway)),
        lacking > 0,
        isBlocked() ? Times.instant(firstDenied) : null);
  }
}
