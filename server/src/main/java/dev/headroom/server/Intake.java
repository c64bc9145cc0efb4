package dev.headroom.server;

import dev.headroom.history.Fact;
import dev.headroom.streams.Publisher;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** The one way in for facts. Either call may fail, and may then be repeated with the same facts. */
record Intake(Supplier<Publisher> publisher, DiskReserve reserve) {
  /** Below the time for which proxies usually wait. */
  private static final Duration UNTIL_VISIBLE = Duration.ofSeconds(25);

  /** Returns once the facts are on disk. */
  void store(List<Fact> facts) {
    reserve.require();
    publisher.get().publish(facts);
  }

  /** Returns once queries reflect them too, and all that was stored before. */
  void storeVisibly(List<Fact> facts) {
    store(facts);
    publisher.get().awaitVisible(UNTIL_VISIBLE);
  }
}
