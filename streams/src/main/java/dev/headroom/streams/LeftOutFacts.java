package dev.headroom.streams;

import dev.headroom.history.Actor;
import dev.headroom.history.Detail;
import dev.headroom.history.Fact;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.Times;

/** The reasons for which a sound fact is not stored. */
enum LeftOutFacts {
  NAMESPACES("gap/namespaces", "namespaces past the server's limit"),
  OBJECTS("gap/objects", "objects too large to store");

  private static final long GAP_STEP = 10 * Times.MINUTE;

  private final String id;
  private final String what;

  LeftOutFacts(String id, String what) {
    this.id = id;
    this.what = what;
  }

  /** What makes answers mention a fact that was left out. Those close in time share one. */
  Fact gapFor(Fact leftOut, long now) {
    long time = Math.min(leftOut.time(), now) / GAP_STEP * GAP_STEP;
    return new Fact(
        NamespaceId.clusterWide(leftOut.namespace().cluster()),
        time,
        id,
        Fact.Source.INFERRED,
        Actor.UNKNOWN,
        new Detail.Gap("for ten minutes from then, " + what, time));
  }
}
