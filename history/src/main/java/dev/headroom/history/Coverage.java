package dev.headroom.history;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How far a history reaches, and what it lacks.
 *
 * @param end the time of the last fact; 0 if there is none
 * @param now what "still happening" is judged by: the clock while a cluster feeds the history, and
 *     {@code end} for a recording
 * @param audited whether any fact is from an audit entry
 */
public record Coverage(long end, long now, boolean audited, List<Outage> outages) {
  /** A recorded gap. */
  public record Outage(String cluster, String what, Instant start, Instant end) {
    public static Optional<Outage> of(Fact fact) {
      return fact.detail() instanceof Detail.Gap gap
          ? Optional.of(new Outage(
              fact.namespace().cluster(),
              gap.what(),
              Times.instant(gap.started()),
              Times.instant(fact.time())))
          : Optional.empty();
    }
  }

  public Coverage {
    outages = List.copyOf(outages);
  }

  /** The gaps that an answer about this scope spans. */
  public List<Outage> outagesIn(Scope scope) {
    return outages.stream()
        .filter(outage -> scope.cluster() == null || scope.cluster().equals(outage.cluster()))
        .filter(outage -> Times.micros(outage.end()) >= scope.from())
        .filter(outage -> Times.micros(outage.start()) <= scope.to())
        .toList();
  }
}
