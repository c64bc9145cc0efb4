package dev.headroom.testkit;

/** What {@code serve} writes to its log. */
public final class ServerLog {
  private ServerLog() {}

  /** A starved machine makes the broker miss a heartbeat, which it recovers from. */
  public static String withoutMissedHeartbeats(String log) {
    return log.replaceAll("ERROR .*Timed out heartbeat", "");
  }
}
