package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Container;
import dev.headroom.admission.Pod;
import dev.headroom.history.Phrases;
import dev.headroom.history.Template;
import dev.headroom.history.Times;
import dev.headroom.history.Workload;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a family's pods in history say about those that a model has to make up. */
final class Habits {
  static final long UNKNOWN_START = Times.SECOND;
  static final long UNKNOWN_RUN = 10 * Times.SECOND;

  private final Script script;
  private final Map<Owner, List<Life>> admitted;
  private final Map<String, Chargeable> byRevision = new HashMap<>();
  private final List<Container> injected;
  private final long startDelay;
  private final OptionalLong stopDelay;
  private final OptionalLong runTime;
  private final long longestRun;
  private final boolean alwaysFails;

  Habits(Family family, Script script) {
    this.script = script;
    List<Life> pods = family.lives.stream().filter(Life::isPod).toList();
    admitted = pods.stream()
        .filter(pod -> pod.wasAdmitted() && !(pod.opening && pod.finishedAt <= script.start()))
        .collect(Collectors.groupingBy(pod -> pod.owner));
    List<Container> latest = List.of();
    for (Life pod : pods) {
      if (!pod.isOpaque() && !pod.revision.isEmpty() && !(pod.opening && isStale(pod))) {
        byRevision.putIfAbsent(pod.revision, pod.asked);
      }
      latest = pod.injected.isEmpty() ? latest : pod.injected;
    }
    injected = latest;
    startDelay = typical(family, script, Habits::startOf).orElse(UNKNOWN_START);
    stopDelay = typical(family, script, Habits::stopOf);
    runTime = median(pods.stream(), Habits::runOf);
    longestRun = pods.stream()
        .filter(Life::isActive)
        .mapToLong(pod -> script.end() - pod.lastAttempt)
        .max()
        .orElse(0);
    alwaysFails = pods.stream().anyMatch(pod -> pod.failed)
        && pods.stream().noneMatch(pod -> pod.finishedAt != Life.NEVER && !pod.failed);
  }

  /** Only a ReplicaSet's older pods are sure to be of its template. */
  private static boolean isStale(Life pod) {
    return !(pod.owner.workload instanceof Workload.ReplicaSet);
  }

  /** A workload that never got a pod has only its neighbours to go by. */
  private static OptionalLong typical(Family family, Script script, ToLongFunction<Life> measure) {
    OptionalLong own = median(family.lives.stream(), measure);
    return own.isPresent() ? own : median(script.lives().stream().limit(1000), measure);
  }

  static OptionalLong median(Stream<Life> lives, ToLongFunction<Life> measure) {
    return median(lives.mapToLong(measure).filter(value -> value != Life.NEVER));
  }

  static OptionalLong median(LongStream values) {
    long[] sorted = values.sorted().toArray();
    return sorted.length == 0 ? OptionalLong.empty() : OptionalLong.of(sorted[sorted.length / 2]);
  }

  private static long startOf(Life pod) {
    return pod.opening ? Life.NEVER : pod.course().ready();
  }

  private static long runOf(Life pod) {
    return pod.opening ? Life.NEVER : pod.course().length();
  }

  private static long stopOf(Life pod) {
    long end = Math.min(pod.finishedAt, pod.goneAt);
    return pod.deletedAt == Life.NEVER || end == Life.NEVER || end < pod.deletedAt
        ? Life.NEVER
        : end - pod.deletedAt;
  }

  /** The pod that a template comes to, with what webhooks did to its siblings. */
  Chargeable podOf(Template template, String revision) {
    return byRevision.computeIfAbsent(
        revision, unused -> script.shapes().podOf(template.spec().plus(injected)));
  }

  /** The pods that one controller ran in history, in order. */
  List<Life> podsOf(Owner owner) {
    return admitted.getOrDefault(owner, List.of());
  }

  long startDelay() {
    return startDelay;
  }

  long stopDelay(Instance pod) {
    long grace = pod.object instanceof Pod known ? known.spec().graceSeconds() * Times.SECOND : 0;
    return Math.min(grace, stopDelay.orElse(grace));
  }

  boolean knowsRunTime() {
    return runTime.isPresent();
  }

  /** A pod that runs to an end. Those still running show that it takes at least that long. */
  Course run() {
    long length = runTime.orElse(Math.max(UNKNOWN_RUN, longestRun + Times.SECOND));
    return Course.finishing(Math.min(startDelay, length), length, alwaysFails);
  }

  String timing() {
    return "a new pod is ready after " + Phrases.duration(Duration.ofMillis(startDelay / 1000));
  }

  String runTiming() {
    String length = Phrases.duration(Duration.ofMillis(run().finished() / 1000));
    return knowsRunTime()
        ? "a pod runs as long as its siblings did, typically " + length
        : "no pod of it was seen to finish, so one is taken to run for " + length;
  }
}
