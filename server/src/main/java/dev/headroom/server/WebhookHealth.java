package dev.headroom.server;

import dev.headroom.cluster.FeedHealth;
import dev.headroom.ingest.files.ReadCounts;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How {@code POST /audit} is doing. Its senders seldom show a response, so problems are logged. */
final class WebhookHealth {
  static final String SOURCE = "audit-webhook";

  private static final Logger LOG = LoggerFactory.getLogger(WebhookHealth.class);
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);

  private @Nullable String problem;
  private @Nullable Instant lastActivity;
  private Instant quietUntil = Instant.EPOCH;
  private long facts;
  private long skipped;

  synchronized void received(long stored, ReadCounts counts) {
    problem = null;
    lastActivity = Instant.now();
    facts += stored;
    skipped += counts.skipped();
    counts.warning().ifPresent(this::warn);
  }

  synchronized void refused(RuntimeException failure) {
    problem = String.valueOf(failure.getMessage());
    warn("refused a batch: " + problem);
  }

  synchronized FeedHealth now() {
    return new FeedHealth(SOURCE, true, problem, lastActivity, facts, skipped);
  }

  private void warn(String text) {
    if (Instant.now().isAfter(quietUntil)) {
      quietUntil = Instant.now().plus(BETWEEN_WARNINGS);
      LOG.warn("POST /audit {}", text);
    }
  }
}
