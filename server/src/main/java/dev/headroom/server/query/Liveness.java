package dev.headroom.server.query;

import dev.headroom.history.Coverage;
import dev.headroom.history.Times;

/** Decides whether a history is still growing, and so is judged by the clock. */
public final class Liveness {
  private static final long RECENT = 15 * Times.MINUTE;

  private final boolean shared;
  private volatile boolean live;

  /**
   * @param fed whether a watch or a followed log feeds this instance
   * @param shared whether other processes may feed the same Kafka
   */
  public Liveness(boolean fed, boolean shared) {
    this.live = fed;
    this.shared = shared;
  }

  /** Once true it stays so, or a quiet spell would bring finished storms back to life. */
  boolean judge(Coverage stored, long clock) {
    // The stores put now past the end when their facts came from a watch, wherever that runs.
    if (clock - stored.end() <= RECENT || (shared && stored.now() > stored.end())) {
      live = true;
    }
    return live;
  }
}
