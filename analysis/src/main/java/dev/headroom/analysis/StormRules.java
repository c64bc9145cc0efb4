package dev.headroom.analysis;

import dev.headroom.history.BadInputException;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * What counts as a hot loop.
 *
 * @param retryAttempts denied attempts within {@code window} that make a retry storm
 * @param churnPods short-lived pods within {@code window} that make churn
 * @param shortLife how soon after its creation a pod must fail, or be deleted unfinished, to count
 * @param quiet how long without an attempt ends a storm
 */
public record StormRules(
    int retryAttempts, int churnPods, Duration window, Duration shortLife, Duration quiet) {

  public static final StormRules DEFAULT =
      new StormRules(60, 30, Duration.ofMinutes(1), Duration.ofSeconds(10), Duration.ofMinutes(1));

  public StormRules {
    if (retryAttempts < 1 || churnPods < 1) {
      throw new BadInputException(
          "a storm's threshold must be 1 or more, not " + Math.min(retryAttempts, churnPods));
    }
    if (Stream.of(window, shortLife, quiet).anyMatch(span -> span.toSeconds() < 1)) {
      throw new BadInputException("a storm's window, short life and quiet time must be 1s or more");
    }
  }
}
