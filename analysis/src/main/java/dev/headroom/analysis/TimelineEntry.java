package dev.headroom.analysis;

import java.time.Instant;
import java.util.List;

/**
 * One line of a namespace's story.
 *
 * @param subject a workload, or a policy such as {@code ResourceQuota/compute}
 * @param users who changed the policy, or who was denied
 * @param changes for a policy, each difference: {@code hard requests.cpu: 2 -> 4}
 */
public record TimelineEntry(
    String cluster,
    String namespace,
    Instant time,
    Kind kind,
    String subject,
    String summary,
    List<String> users,
    List<String> changes) {

  /** What happened. */
  public enum Kind {
    POLICY,
    DENIAL,
    DENIAL_ENDED,
    STORM,
    STORM_ENDED
  }
}
