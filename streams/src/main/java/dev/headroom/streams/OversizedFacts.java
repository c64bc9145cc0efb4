package dev.headroom.streams;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Counted;
import dev.headroom.history.Detail;
import dev.headroom.history.Detail.Attempt;
import dev.headroom.history.Edit;
import dev.headroom.history.Fact;
import dev.headroom.history.Outcome;
import dev.headroom.workloads.KindRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is kept of a fact that is too large to store, so that its attempt or object is still counted. */
final class OversizedFacts {
  /** A message can have a clause, or a name, for each of thousands of containers. */
  private static final int LONGEST_MESSAGE = HistoryProcessor.LARGEST_FACT * 3 / 4;

  private OversizedFacts() {}

  /** Ever shorter forms, as logs with less detail have them. There may be none. */
  static Stream<Fact> abridged(Fact fact) {
    return abridged(fact.detail())
        .map(detail -> new Fact(
            fact.namespace(), fact.time(), fact.id(), fact.source(), fact.actor(), detail));
  }

  private static Stream<Detail> abridged(Detail detail) {
    if (detail instanceof Attempt attempt) {
      return Stream.of(
          withoutRequest(attempt, attempt.stored(), attempt.outcome()),
          withoutRequest(attempt, null, attempt.outcome()),
          withoutRequest(attempt, null, cut(attempt.outcome())));
    }
    if (detail instanceof Detail.State state && state.body() instanceof Chargeable) {
      return Stream.of(new Detail.State(
          state.meta(),
          new Counted(KindRegistry.BUILT_IN.resourceOf(state.meta().kind()))));
    }
    if (detail instanceof Detail.Sighting sighting) {
      return Stream.of(new Detail.Sighting(
          sighting.series(),
          sighting.subject(),
          cut(sighting.outcome()),
          sighting.count(),
          sighting.firstSeen(),
          sighting.combined(),
          sighting.condition()));
    }
    return Stream.empty();
  }

  private static Attempt withoutRequest(
      Attempt attempt, @Nullable Chargeable stored, Outcome outcome) {
    return new Attempt(
        attempt.operation(),
        attempt.target(),
        null,
        attempt.mayBeUpdate() ? new Edit.Unknown() : null,
        List.of(),
        stored,
        outcome,
        attempt.duration());
  }

  /** At a comma, and so never within a figure or a name. */
  private static Outcome cut(Outcome outcome) {
    if (outcome instanceof Outcome.Denied denied && denied.message().length() > LONGEST_MESSAGE) {
      int comma = denied.message().lastIndexOf(',', LONGEST_MESSAGE);
      return comma < 0 ? outcome : new Outcome.Denied(denied.message().substring(0, comma));
    }
    return outcome;
  }
}
