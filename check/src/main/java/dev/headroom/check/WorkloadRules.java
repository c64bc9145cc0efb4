package dev.headroom.check;

import dev.headroom.admission.Violation;
import dev.headroom.history.Kinds;
import dev.headroom.history.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntSupplier;

/** What the API server and the controllers make of each kind of workload. */
final class WorkloadRules {
  private WorkloadRules() {}

  /** Why the workload itself would be refused, whatever the policies. */
  static List<Violation> problems(String kind, Workload workload) {
    boolean scheduled = workload instanceof Workload.CronJob;
    String spec = scheduled ? "spec.jobTemplate.spec" : "spec";
    List<Violation> problems = new ArrayList<>();
    int count = statedCount(workload);
    if (count < 0) {
      String field = scheduled || kind.equals(Kinds.JOB) ? ".parallelism" : ".replicas";
      problems.add(new Violation.Invalid(
          spec + field, "Invalid value: " + count + ": must be greater than or equal to 0"));
    }
    problems.addAll(workload.template().spec().problemsAsTemplate(spec + ".template"));
    return problems;
  }

  /** How many pods run at once. A CronJob counts as one run. */
  static int podsWanted(Workload workload, IntSupplier nodes) {
    if (workload instanceof Workload.CronJob cron) {
      return cron.suspended() ? 0 : podsWanted(cron.job(), nodes);
    }
    if (workload instanceof Workload.Job job) {
      int completions = Objects.requireNonNullElse(job.completions(), job.parallelism());
      return job.suspended() ? 0 : Math.max(0, Math.min(job.parallelism(), completions));
    }
    return workload instanceof Workload.DaemonSet ? nodes.getAsInt() : statedCount(workload);
  }

  /** Whether its size is {@code spec.replicas}. */
  static boolean isScalable(Workload workload) {
    return workload instanceof Workload.Deployment
        || workload instanceof Workload.ReplicaSet
        || workload instanceof Workload.StatefulSet;
  }

  static int statedCount(Workload workload) {
    if (workload instanceof Workload.Deployment deployment) {
      return deployment.replicas();
    } else if (workload instanceof Workload.ReplicaSet set) {
      return set.replicas();
    } else if (workload instanceof Workload.StatefulSet set) {
      return set.replicas();
    } else if (workload instanceof Workload.Job job) {
      return job.parallelism();
    }
    return workload instanceof Workload.CronJob cron ? cron.job().parallelism() : 0;
  }

  /** Only a StatefulSet's pods have names that are known beforehand. */
  static String podName(String workloadName, Workload workload, int index) {
    return workload instanceof Workload.StatefulSet set
        ? workloadName + "-" + ((long) set.firstOrdinal() + index)
        : workloadName + "-*";
  }

  /** How the workload is updated, if that is by a rolling update that can surge. */
  static Optional<Workload.Rollout> rollingUpdate(Workload workload) {
    Workload.Rollout rollout = null;
    if (workload instanceof Workload.Deployment deployment) {
      rollout = deployment.rollout();
    } else if (workload instanceof Workload.DaemonSet set) {
      rollout = set.rollout();
    }
    return Optional.ofNullable(rollout)
        .filter(each -> each.strategy() == Workload.Strategy.ROLLING);
  }
}
