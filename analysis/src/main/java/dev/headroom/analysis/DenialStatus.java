package dev.headroom.analysis;

import dev.headroom.history.Times;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether a denial is still happening, or what ended it.
 *
 * @param blockedSince the first of the workload's latest run of denials, of any reason, with no
 *     admission between them
 * @param nextRetry an estimate, for Kubernetes' own controllers
 * @param quietAfter when it stops counting as blocked if no attempt comes; null for a refusal that
 *     stands until something ends it
 */
public record DenialStatus(
    State state,
    String summary,
    Instant blockedSince,
    @Nullable Instant endedAt,
    @Nullable Instant nextRetry,
    @Nullable Instant quietAfter) {

  /** Where a denial stands. */
  public enum State {
    ONGOING,
    /** It would be admitted now, but its controller is still backing off. */
    WAITING,
    /** The attempts have stopped, and history does not show why. */
    QUIET,
    ENDED
  }

  public boolean isBlocked() {
    return state == State.ONGOING || state == State.WAITING;
  }

  DenialStatus at(long now) {
    if (!isBlocked() || quietAfter == null || now < Times.micros(quietAfter)) {
      return this;
    }
    String silence = "The attempts have stopped, and history shows no admission since.";
    return new DenialStatus(State.QUIET, silence, blockedSince, null, null, quietAfter);
  }
}
