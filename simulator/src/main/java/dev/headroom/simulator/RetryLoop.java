package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.history.Times;
import org.jspecify.annotations.Nullable;

/** A controller's work queue for one object: sync when poked, and back off while refused. */
final class RetryLoop {
  /** The first wait after a refusal, which doubles up to {@code longest}. */
  record Backoff(long first, long longest) {
    static final Backoff WORK_QUEUE = new Backoff(5_000, 1000 * Times.SECOND);
    static final Backoff JOB = new Backoff(Times.SECOND, Times.MINUTE);

    long after(int failures) {
      return failures >= Long.numberOfLeadingZeros(first) - 1
          ? longest
          : Math.min(longest, first << failures);
    }
  }

  /** One pass of a controller. */
  @FunctionalInterface
  interface Sync {
    /** Gives the object that was refused, or null if nothing was. */
    @Nullable
    Chargeable run();
  }

  private final Stage stage;
  private final Backoff backoff;
  private final Sync sync;
  private int failures;
  private boolean poked;
  private long retryAt = Life.NEVER;
  private long parkedAt = Life.NEVER;

  RetryLoop(Stage stage, Backoff backoff, Sync sync) {
    this.stage = stage;
    this.backoff = backoff;
    this.sync = sync;
  }

  void poke() {
    poke(stage.reaction());
  }

  void poke(long delay) {
    if (!poked) {
      poked = true;
      stage.after(delay, () -> {
        poked = false;
        run();
      });
    }
  }

  private void run() {
    Chargeable refused = sync.run();
    if (refused == null) {
      failures = 0;
      parkedAt = Life.NEVER;
    } else {
      backOff(refused);
    }
  }

  void backOff(Chargeable refused) {
    long wait = backoff.after(failures++);
    if (wait < backoff.longest()) {
      retryIn(wait);
    } else {
      parkedAt = stage.now();
      stage.waitingRoom().add(refused, this);
    }
  }

  /** Takes up the steady retries again, in the phase that they would have by now. */
  void resume() {
    if (parkedAt != Life.NEVER) {
      retryIn(backoff.longest() - (stage.now() - parkedAt) % backoff.longest());
      parkedAt = Life.NEVER;
    }
  }

  private void retryIn(long wait) {
    long due = stage.now() + wait;
    if (due < retryAt) {
      retryAt = due;
      stage.after(wait, () -> {
        if (retryAt == due) {
          retryAt = Life.NEVER;
          run();
          stage.waitingRoom().review();
        }
      });
    }
  }
}
