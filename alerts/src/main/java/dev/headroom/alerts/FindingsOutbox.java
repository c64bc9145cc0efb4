package dev.headroom.alerts;

import dev.headroom.schemas.Finding;
import dev.headroom.streams.FindingsFeed;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** The findings topic as an outbox: the receiver's committed offset is what it has been given. */
final class FindingsOutbox implements Outbox {
  private static final Duration WAIT = Duration.ofMillis(200);

  /** An idle group commits too, or its first finding could be older than a new group reads. */
  private static final Duration IDLE_COMMIT = Duration.ofSeconds(10);

  private final FindingsFeed feed;
  private final Supplier<List<Finding>> open;
  private final FindingAlerts alerts;
  private boolean uncommitted;
  private long lastCommit = System.nanoTime();

  FindingsOutbox(FindingsFeed feed, Supplier<List<Finding>> open, FindingAlerts alerts) {
    this.feed = feed;
    this.open = open;
    this.alerts = alerts;
  }

  @Override
  public List<Alert> take() {
    List<Finding> findings = feed.poll(WAIT);
    uncommitted |= !findings.isEmpty();
    return alertsOf(findings);
  }

  @Override
  public void delivered() {
    if (uncommitted || System.nanoTime() - lastCommit > IDLE_COMMIT.toNanos()) {
      feed.commit();
      uncommitted = false;
      lastCommit = System.nanoTime();
    }
  }

  @Override
  public List<Alert> firing() {
    return alertsOf(open.get());
  }

  private List<Alert> alertsOf(List<Finding> findings) {
    return findings.stream().flatMap(finding -> alerts.of(finding).stream()).toList();
  }

  @Override
  public void close() {
    feed.close();
  }
}
