package dev.headroom.server.query;

import dev.headroom.history.Coverage;
import dev.headroom.history.Times;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * How far one instance's history reaches.
 *
 * @param live whether a watch or a followed log feeds the instance
 */
record Reach(Set<Integer> partitions, Coverage coverage, boolean live) {
  /** A history that ends this near the clock is taken to be still growing. */
  private static final long RECENT = 15 * Times.MINUTE;

  static Coverage combine(List<Reach> reaches, long clock) {
    List<Coverage> all = reaches.stream().map(Reach::coverage).toList();
    long end = all.stream().mapToLong(Coverage::end).max().orElse(0);
    boolean live = reaches.stream().anyMatch(Reach::live) || clock - end <= RECENT;
    List<Coverage.Outage> outages = all.stream()
        .flatMap(coverage -> coverage.outages().stream())
        .distinct()
        .sorted(Comparator.comparing(Coverage.Outage::cluster)
            .thenComparing(Coverage.Outage::end)
            .thenComparing(Coverage.Outage::what))
        .toList();
    return new Coverage(
        end, live ? Math.max(clock, end) : end, all.stream().anyMatch(Coverage::audited), outages);
  }
}
