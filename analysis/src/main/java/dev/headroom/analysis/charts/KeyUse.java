package dev.headroom.analysis.charts;

import dev.headroom.admission.Quantity;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key of one quota over time. Use is shown also for the time before the quota was made.
 *
 * @param quota null for a namespace that had none
 * @param points one for each step
 * @param hard at the picked moment, like {@code used}; null if there was no limit then
 * @param holders at the picked moment, the largest first
 */
public record KeyUse(
    @Nullable String quota,
    String key,
    List<Point> points,
    @Nullable Quantity hard,
    Quantity used,
    List<Holder> holders) {

  /**
   * The first moment of a step at which use was highest, so that no peak is lost however short.
   *
   * @param bands one amount for each of {@link NamespaceUse#workloads}, then one for all others
   */
  public record Point(Instant time, @Nullable Quantity hard, Quantity used, List<Quantity> bands) {}

  /** What a workload's {@code objects} add up to. */
  public record Holder(String workload, Quantity amount, int objects) {}

  public Quantity peak() {
    return points.stream().map(Point::used).reduce(Quantity.ZERO, Quantity::max);
  }
}
