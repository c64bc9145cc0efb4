package dev.headroom.web.view;

import dev.headroom.admission.Reason;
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
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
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
  public static final int TROUBLES_SHOWN = 3;
  public static final int HOLDERS_SHOWN = 6;
  private static final String OTHERS = "All others";
  private static final int ENTRIES_SHOWN = 200;
  private static final int MARKS_SHOWN = 500;

  /** A key of a quota whose objects history does not hold. */
  public record Untracked(String quota, Gauge gauge) {}

  /** What ran out comes first; then compute before the rest, and requests before limits. */
  public List<KeyUse> keys() {
    return use.keys().stream()
        .sorted(Comparator.comparing(
                (KeyUse key) -> denials.stream().noneMatch(group -> ranOutOf(group, key)))
            .thenComparing(key -> !ResourceNames.isCpuOrMemory(ResourceNames.resourceOf(key.key())))
            .thenComparing(key -> key.key().startsWith(ResourceNames.LIMITS)))
        .toList();
  }

  private static boolean ranOutOf(DenialGroup group, KeyUse key) {
    return group.reason() == Reason.QUOTA_EXCEEDED
        && Objects.equals(group.policy(), key.quota())
        && group.resources().contains(key.key());
  }

  public List<Untracked> untracked() {
    return usage.stream()
        .flatMap(quota -> Gauge.allOf(quota)
            .filter(gauge -> quota.untracked().contains(gauge.key()))
            .map(gauge -> new Untracked(String.valueOf(quota.quota()), gauge)))
        .toList();
  }

  public List<Trouble> troubles() {
    return Trouble.among(links, denials, storms);
  }

  /** The usual ranges that are shorter than the one shown. */
  public List<Duration> recentSpans() {
    return Stream.of(Duration.ofHours(1), Duration.ofDays(1), Duration.ofDays(7))
        .filter(span -> use.end().minus(span).isAfter(use.start()))
        .toList();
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
        marks(key),
        key.points().stream().map(KeyUse.Point::time).toList(),
        use.moment().equals(use.end()) ? null : Chart.seconds(use.moment()));
  }

  /** A workload that only ran out of something else is not marked on this key's chart. */
  private List<Mark> marks(KeyUse key) {
    Set<String> concerned = denials.stream()
        .filter(group -> group.reason() != Reason.QUOTA_EXCEEDED || ranOutOf(group, key))
        .map(DenialGroup::workload)
        .collect(Collectors.toSet());
    Stream<Mark> events = last(timeline, MARKS_SHOWN).stream()
        .filter(entry -> entry.kind() == TimelineEntry.Kind.POLICY
            || (entry.kind() == TimelineEntry.Kind.DENIAL && concerned.contains(entry.subject())))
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
