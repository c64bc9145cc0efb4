package dev.headroom.history;

import static java.util.Objects.requireNonNullElse;

import dev.headroom.history.Workload.CronJob;
import dev.headroom.history.Workload.DaemonSet;
import dev.headroom.history.Workload.Deployment;
import dev.headroom.history.Workload.Job;
import dev.headroom.history.Workload.ReplicaSet;
import dev.headroom.history.Workload.StatefulSet;
import org.jspecify.annotations.Nullable;

/** Applies a patch to each kind of workload. */
final class WorkloadEdits {
  private WorkloadEdits() {}

  static Workload apply(Edit.Desire edit, Workload workload) {
    Template template = edit.revision().isEmpty()
        ? workload.template()
        : new Template(
            ContainerEdit.applyAll(edit.containers(), workload.template().spec()), edit.revision());
    Integer replicas = edit.replicas();
    if (workload instanceof Deployment old) {
      return new Deployment(
          template,
          requireNonNullElse(replicas, old.replicas()),
          old.rollout(),
          requireNonNullElse(edit.halted(), old.paused()));
    }
    if (workload instanceof ReplicaSet old) {
      return new ReplicaSet(template, requireNonNullElse(replicas, old.replicas()));
    }
    if (workload instanceof StatefulSet old) {
      return new StatefulSet(
          template,
          requireNonNullElse(replicas, old.replicas()),
          old.strategy(),
          old.partition(),
          old.ordered(),
          old.firstOrdinal(),
          old.claims());
    }
    if (workload instanceof DaemonSet old) {
      return new DaemonSet(template, replicas != null ? replicas : old.nodes(), old.rollout());
    }
    if (workload instanceof CronJob old) {
      return new CronJob(
          job(old.job(), template, replicas, null),
          old.schedule(),
          old.overlaps(),
          requireNonNullElse(edit.halted(), old.suspended()));
    }
    return job((Job) workload, template, replicas, edit.halted());
  }

  private static Job job(
      Job old, Template template, @Nullable Integer parallelism, @Nullable Boolean suspended) {
    return new Job(
        template,
        requireNonNullElse(parallelism, old.parallelism()),
        old.completions(),
        old.backoffLimit(),
        old.replacesOnlyFailed(),
        requireNonNullElse(suspended, old.suspended()),
        old.succeeded(),
        old.finished());
  }
}
