package dev.headroom.server.http;

import io.javalin.http.TooManyRequestsResponse;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A bound on how much of one kind of work runs at once. Work past it is refused with 429. */
public final class Slots {
  /** Lets a short burst queue, since a refused API server waits ten seconds to try again. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Semaphore free;
  private final String refusal;

  public Slots(int count, String work) {
    free = new Semaphore(count, true);
    refusal = "the server is busy with " + count + " " + work + "; try again shortly";
  }

  public <T> T within(Supplier<T> work) {
    acquire();
    try {
      return work.get();
    } finally {
      free.release();
    }
  }

  private void acquire() {
    try {
      if (free.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new TooManyRequestsResponse(refusal);
  }
}
