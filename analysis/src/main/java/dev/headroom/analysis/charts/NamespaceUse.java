package dev.headroom.analysis.charts;

import dev.headroom.admission.LimitRange;
import dev.headroom.admission.Quota;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * One namespace from {@code start} to {@code end}, which are the scope's, narrowed to history.
 *
 * @param moment when the keys' holders were taken
 * @param workloads those that have a band of their own, the largest first
 * @param quotas with {@code limitRanges}, the policies in force at {@code end}
 */
public record NamespaceUse(
    String cluster,
    String namespace,
    Instant start,
    Instant end,
    Duration step,
    Instant moment,
    List<String> workloads,
    List<KeyUse> keys,
    List<Quota> quotas,
    List<LimitRange> limitRanges) {
  /** More bands than this cannot be told apart. */
  public static final int NAMED_WORKLOADS = 8;
}
