package dev.headroom.streams;

import dev.headroom.history.Detail;
import dev.headroom.history.Fact;
import dev.headroom.history.Outcome;
import java.util.List;
import java.util.Optional;

/** What is kept of a fact that is too large to store, so that every attempt is still counted. */
final class OversizedFacts {
  /** A message can have a clause, or a name, for each of thousands of containers. */
  private static final int LONGEST_MESSAGE = HistoryProcessor.LARGEST_FACT / 8;

  private OversizedFacts() {}

  /** As a log without bodies has it; empty if it has nothing to tell besides its object. */
  static Optional<Fact> abridged(Fact fact) {
    return abridged(fact.detail())
        .map(detail -> new Fact(
            fact.namespace(), fact.time(), fact.id(), fact.source(), fact.actor(), detail));
  }

  private static Optional<Detail> abridged(Detail detail) {
    if (detail instanceof Detail.Attempt attempt) {
      return Optional.of(new Detail.Attempt(
          attempt.operation(),
          attempt.target(),
          null,
          null,
          List.of(),
          null,
          abridged(attempt.outcome()),
          attempt.duration()));
    }
    if (detail instanceof Detail.Sighting sighting) {
      return Optional.of(new Detail.Sighting(
          sighting.series(),
          sighting.subject(),
          abridged(sighting.outcome()),
          sighting.count(),
          sighting.firstSeen(),
          sighting.combined(),
          sighting.condition()));
    }
    return Optional.empty();
  }

  /** It is cut at a comma, and so never within a figure or a name. */
  private static Outcome abridged(Outcome outcome) {
    if (outcome instanceof Outcome.Denied denied && denied.message().length() > LONGEST_MESSAGE) {
      int comma = denied.message().lastIndexOf(',', LONGEST_MESSAGE);
      return comma < 0 ? outcome : new Outcome.Denied(denied.message().substring(0, comma));
    }
    return outcome;
  }
}
