package dev.headroom.history;

import dev.headroom.admission.Body;
import dev.headroom.admission.Claim;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a controller is asked to keep running. */
public sealed interface Workload extends Body {
  Template template();

  /** A number of pods, or a percentage of the desired number. */
  record Portion(int value, boolean percent) {
    public static final Portion QUARTER = new Portion(25, true);

    public int roundedUp(int desired) {
      return percent ? (int) ((value * (long) desired + 99) / 100) : value;
    }

    public int roundedDown(int desired) {
      return percent ? (int) (value * (long) desired / 100) : value;
    }
  }

  /** How pods are replaced when the template changes. */
  record Rollout(
      Strategy strategy, Portion maxSurge, Portion maxUnavailable, int minReadySeconds) {}

  /** {@code RECREATE} is for Deployments, {@code ON_DELETE} for StatefulSets and DaemonSets. */
  enum Strategy {
    ROLLING,
    RECREATE,
    ON_DELETE
  }

  /** A Deployment. */
  record Deployment(Template template, int replicas, Rollout rollout, boolean paused)
      implements Workload {}

  /** A ReplicaSet or a ReplicationController. */
  record ReplicaSet(Template template, int replicas) implements Workload {}

  /** {@code ordered} is the OrderedReady policy; {@code claims} go by their template's name. */
  record StatefulSet(
      Template template,
      int replicas,
      Strategy strategy,
      int partition,
      boolean ordered,
      int firstOrdinal,
      SortedMap<String, Claim> claims)
      implements Workload {
    public StatefulSet {
      claims = Collections.unmodifiableSortedMap(new TreeMap<>(claims));
    }
  }

  /** {@code nodes} is {@code status.desiredNumberScheduled}, or null before it is known. */
  record DaemonSet(Template template, @Nullable Integer nodes, Rollout rollout)
      implements Workload {}

  /**
   * A Job.
   *
   * @param replacesOnlyFailed whether {@code podReplacementPolicy} is Failed
   * @param succeeded {@code status.succeeded}
   * @param finished whether it has the condition Complete or Failed
   */
  record Job(
      Template template,
      int parallelism,
      @Nullable Integer completions,
      int backoffLimit,
      boolean replacesOnlyFailed,
      boolean suspended,
      int succeeded,
      boolean finished)
      implements Workload {}

  /** {@code overlaps} is the concurrency policy Allow. */
  record CronJob(Job job, String schedule, boolean overlaps, boolean suspended)
      implements Workload {
    @Override
    public Template template() {
      return job.template();
    }
  }
}
