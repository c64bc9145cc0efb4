package dev.headroom.analysis;

import dev.headroom.admission.Body;
import dev.headroom.admission.Charge;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Resources;
import dev.headroom.history.Detail;
import dev.headroom.history.Ledger;
import dev.headroom.history.Tracked;
import dev.headroom.history.Workload;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What a namespace's workloads ask for and hold, counted once for all the fixes to be proved. */
final class Census {
  private record Sort(String workload, String kind) {}

  private final Map<PodSpec, Integer> pods = new LinkedHashMap<>();
  private final Map<Sort, Integer> held = new HashMap<>();
  private final Map<String, Charge> smallestPods = new HashMap<>();
  private final Set<String> workloads = new HashSet<>();

  Census(Ledger ledger) {
    for (Tracked object : ledger.objects()) {
      Body body = object.body();
      if (body instanceof Workload workload && isWanted(workload)) {
        workloads.add(ledger.workloadOf(object.meta().ref()));
        pods.putIfAbsent(workload.template().spec(), 0);
      } else if (body instanceof Chargeable
          && !(body instanceof Pod pod && pod.status().isFinished())) {
        count(object, ledger.workloadOf(object));
      }
    }
  }

  private void count(Tracked object, String workload) {
    if (object.meta().deletion() == null) {
      held.merge(new Sort(workload, object.meta().kind()), 1, Integer::sum);
    }
    if (object.body() instanceof Pod pod) {
      workloads.add(workload);
      pods.merge(submitted(object, pod), 1, Integer::sum);
      smallestPods.merge(workload, object.charge(), Census::smaller);
    }
  }

  /** A Deployment at zero may be scaled up again; an old ReplicaSet or a finished Job will not. */
  private static boolean isWanted(Workload workload) {
    return !(workload instanceof Workload.ReplicaSet set && set.replicas() == 0)
        && !(workload instanceof Workload.Job job && job.finished());
  }

  private static PodSpec submitted(Tracked object, Pod stored) {
    Detail.Attempt creation = object.creation();
    return creation != null && creation.submittedWithInjected() instanceof Pod pod
        ? pod.spec()
        : stored.specBeforeDefaults();
  }

  private static Charge smaller(Charge one, Charge other) {
    Resources amounts = one.amounts().mapped((key, own) -> {
      Quantity theirs = other.amounts().orZero(key);
      return own.exceeds(theirs) ? theirs : own;
    });
    return new Charge(amounts, one.traits());
  }

  /** Each template and each live pod as submitted, with the number of live pods like it. */
  Map<PodSpec, Integer> pods() {
    return pods;
  }

  /** How many objects of a kind the workload has that are not on their way out. */
  int held(String workload, String kind) {
    return held.getOrDefault(new Sort(workload, kind), 0);
  }

  /** The least that any of the workload's pods gives back when it goes. */
  Charge smallestPodOf(String workload) {
    return smallestPods.getOrDefault(workload, Charge.NONE);
  }

  int workloadsBesides(String workload) {
    return workloads.size() - (workloads.contains(workload) ? 1 : 0);
  }
}
