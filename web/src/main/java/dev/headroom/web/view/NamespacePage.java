package dev.headroom.web.view;

import dev.headroom.admission.ResourceNames;
import dev.headroom.analysis.DenialGroup;
import dev.headroom.analysis.QuotaUsage;
import dev.headroom.analysis.Storm;
import dev.headroom.analysis.TimelineEntry;
import dev.headroom.analysis.charts.KeyUse;
import dev.headroom.analysis.charts.NamespaceUse;
import dev.headroom.web.view.Chart.Line;
import dev.headroom.web.view.Chart.Mark;
import dev.headroom.web.view.Chart.Style;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One namespace's story.
 *
 * @param usage at the picked moment; it supplies the keys that history cannot chart
 */
public record NamespacePage(
    Links links,
    NamespaceUse use,
    List<QuotaUsage> usage,
    List<DenialGroup> denials,
    List<Storm> storms,
    List<TimelineEntry> timeline,
    List<String> notes) {
  public static final int HOLDERS_SHOWN = 6;
  public static final String OTHERS = "All others";
  private static final int ENTRIES_SHOWN = 200;
  private static final int MARKS_SHOWN = 500;

  /** A key of a quota whose objects history does not hold. */
  public record Untracked(String quota, Gauge gauge) {}

  /** Requests before limits and compute before the rest, since those are what usually runs out. */
  public List<KeyUse> keys() {
    return use.keys().stream()
        .sorted(Comparator.comparing(
                (KeyUse key) -> !ResourceNames.isCpuOrMemory(ResourceNames.resourceOf(key.key())))
            .thenComparing(key -> key.key().startsWith(ResourceNames.LIMITS)))
        .toList();
  }

  public List<Untracked> untracked() {
    return usage.stream()
        .flatMap(quota -> Gauge.allOf(quota)
            .filter(gauge -> quota.untracked().contains(gauge.key()))
            .map(gauge -> new Untracked(String.valueOf(quota.quota()), gauge)))
        .toList();
  }

  public List<DenialGroup> blocked() {
    return denials.stream().filter(group -> group.status().isBlocked()).toList();
  }

  public List<Storm> raging() {
    return storms.stream().filter(Storm::ongoing).toList();
  }

  public List<TimelineEntry> latestEntries() {
    List<TimelineEntry> latest = new ArrayList<>(last(timeline, ENTRIES_SHOWN));
    Collections.reverse(latest);
    return latest;
  }

  /** The legend: each band's label, in the order of the bands. */
  public List<String> bands() {
    boolean hasOthers = use.keys().stream()
        .flatMap(key -> key.points().stream())
        .anyMatch(point -> !point.bands().get(use.workloads().size()).isZero());
    return Stream.concat(use.workloads().stream(), Stream.of(OTHERS).filter(others -> hasOthers))
        .toList();
  }

  public int bandOf(String workload) {
    int band = use.workloads().indexOf(workload);
    return band < 0 ? NamespaceUse.NAMED_WORKLOADS : band;
  }

  /** The same middle, four times as long. */
  public String zoomedOut() {
    Duration margin =
        Duration.between(use.start(), use.end()).multipliedBy(3).dividedBy(2).plusSeconds(1);
    return links.between(use.start().minus(margin), use.end().plus(margin)).home();
  }

  public Chart chart(KeyUse key) {
    List<Line> lines = new ArrayList<>();
    List<String> bands = bands();
    for (int i = 0; i < bands.size(); i++) {
      int index = i;
      lines.add(Line.of(
          bands.get(i),
          Style.BAND,
          bandOf(bands.get(i)),
          key.points().stream().map(point -> point.bands().get(index))));
    }
    lines.add(Line.of("Limit", Style.LIMIT, 0, key.points().stream().map(KeyUse.Point::hard)));
    return new Chart(
        Chart.Unit.of(key.key()),
        Chart.seconds(use.start()),
        Chart.seconds(use.step()),
        lines,
        marks(),
        key.points().stream().map(KeyUse.Point::time).toList(),
        use.moment().equals(use.end()) ? null : Chart.seconds(use.moment()));
  }

  private List<Mark> marks() {
    Stream<Mark> events = last(timeline, MARKS_SHOWN).stream()
        .filter(entry ->
            entry.kind() == TimelineEntry.Kind.POLICY || entry.kind() == TimelineEntry.Kind.DENIAL)
        .map(entry -> mark(entry.kind(), entry.time(), entry.time(), entry.subject()));
    Stream<Mark> spans = storms.stream()
        .limit(MARKS_SHOWN)
        .map(storm -> mark(TimelineEntry.Kind.STORM, storm.start(), storm.end(), storm.workload()));
    return Stream.concat(events, spans).toList();
  }

  private static Mark mark(TimelineEntry.Kind kind, Instant time, Instant until, String subject) {
    return new Mark(
        kind, Chart.seconds(time), Chart.seconds(until), Show.words(kind) + ": " + subject);
  }

  private static <T> List<T> last(List<T> all, int count) {
    return all.subList(Math.max(0, all.size() - count), all.size());
  }
}
