package dev.headroom.schemas;

import dev.headroom.history.Fact;

/**
 * What the journal holds of one namespace.
 *
 * @param end the time of the last fact
 * @param sweptAt when retention last looked at it
 * @param prunedUntil before this, only what live objects need is kept; 0 if all is
 * @param reviewAt when its summary and findings are next due
 */
public record Extent(
    long facts,
    long end,
    boolean refusals,
    boolean audited,
    boolean watched,
    long sweptAt,
    long prunedUntil,
    long reviewAt) {

  public static Extent empty(long now) {
    return new Extent(0, 0, false, false, false, now, 0, Long.MAX_VALUE);
  }

  /** {@code added} is false if the fact replaces a poorer one of the same identity. */
  public Extent including(Fact fact, boolean added) {
    return new Extent(
        added ? facts + 1 : facts,
        Math.max(end, fact.time()),
        refusals || fact.isRefusal(),
        audited || fact.source() == Fact.Source.AUDIT,
        watched || fact.source() == Fact.Source.WATCH,
        sweptAt,
        prunedUntil,
        reviewAt);
  }

  public Extent without(long dropped, long until) {
    return new Extent(
        facts - dropped,
        end,
        refusals,
        audited,
        watched,
        sweptAt,
        Math.max(prunedUntil, until),
        reviewAt);
  }

  public Extent withSweptAt(long time) {
    return new Extent(facts, end, refusals, audited, watched, time, prunedUntil, reviewAt);
  }

  public Extent withReviewAt(long time) {
    return new Extent(facts, end, refusals, audited, watched, sweptAt, prunedUntil, time);
  }
}
