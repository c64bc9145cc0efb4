package dev.headroom.workloads;

import dev.headroom.admission.Body;
import dev.headroom.admission.Claim;
import dev.headroom.admission.Features;
import dev.headroom.admission.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a controller is asked to keep running, and what it makes of that. Other modules ask these
 * questions, and never which type answers them.
 */
public sealed interface Workload extends Body
    permits CronJob, CustomWorkload, DaemonSet, Deployment, Job, ReplicaSet, StatefulSet {
  ControllerTraits traits();

  /** At least one. A schedule has those of one run. */
  List<PodGroup> podGroups();

  /** That of its first group. */
  Template template();

  /** After a patch of what {@link FieldPaths} locates. A null part stays as it is. */
  Workload edited(Template template, @Nullable Integer count, @Nullable Boolean halted);

  /** How many pods it wants running now; {@code nodes} stands in for a number that is unknown. */
  default int pods(int nodes) {
    int pods = 0;
    for (PodGroup group : podGroups()) {
      pods += Objects.requireNonNullElse(group.count(), nodes);
    }
    return pods;
  }

  /** Its claim templates, by name. */
  default SortedMap<String, Claim> claims() {
    SortedMap<String, Claim> claims = new TreeMap<>();
    podGroups().forEach(group -> claims.putAll(group.claims()));
    return claims;
  }

  /** The count as its spec has it, before anything holds it back. */
  default int statedCount() {
    return pods(0);
  }

  /** How it would replace that many pods. */
  default RolloutPlan rolloutPlan(int replicas) {
    return new RolloutPlan(template(), replicas, 0, 0, 0, false, true, false);
  }

  /** Null unless its pods are numbered. */
  default @Nullable Ordinals ordinals() {
    return null;
  }

  /** Null unless its kind is described as data. */
  default @Nullable PodPlan plan() {
    return null;
  }

  /** Null unless it runs to completion. */
  default @Nullable Batch batch() {
    return null;
  }

  /** In cron's notation; empty if it has none. */
  default String schedule() {
    return "";
  }

  /** Whether it starts no run while the last is unfinished. */
  default boolean forbidsOverlap() {
    return false;
  }

  /** Whether it is over, and not merely idle like a Deployment at zero. */
  default boolean isSpent() {
    return false;
  }

  /** Whether it has been told to run fewer pods than it had been. */
  default boolean isScaledDownFrom(Workload before) {
    return pods(1) < before.pods(1);
  }

  /** With the status that it would have once applied over the stored object, or created. */
  default Workload appliedOver(@Nullable Workload stored) {
    return this;
  }

  /** Ends in {@code *} where the name is generated. */
  default String podName(String workloadName, int index) {
    return workloadName + "-*";
  }

  /** Why the API server would refuse the workload itself, whatever the policies. */
  default List<Violation> problems(Features features) {
    List<Violation> problems = new ArrayList<>();
    if (statedCount() < 0) {
      problems.add(new Violation.Invalid(
          String.join(".", traits().paths().count()),
          "Invalid value: " + statedCount() + ": must be greater than or equal to 0"));
    }
    for (PodGroup group : podGroups()) {
      String path = String.join(".", group.paths().template());
      problems.addAll(group.template().spec().problemsAsTemplate(path, features));
    }
    return problems;
  }
}
