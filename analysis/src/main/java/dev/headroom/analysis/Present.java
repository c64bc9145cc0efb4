package dev.headroom.analysis;

import dev.headroom.admission.Admission;
import dev.headroom.admission.Body;
import dev.headroom.admission.Charge;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.Policies;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Tally;
import dev.headroom.admission.Verdict;
import dev.headroom.admission.Violation;
import dev.headroom.history.Detail;
import dev.headroom.history.Kinds;
import dev.headroom.history.Ledger;
import dev.headroom.history.Phrases;
import dev.headroom.history.Tracked;
import dev.headroom.history.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The namespace as it now stands, against which fixes are proved. */
final class Present {
  /** A pod that the namespace's workloads ask for, as submitted, and how many like it are live. */
  record Specimen(String workload, PodSpec spec, int live) {}

  /**
   * What other policies would do to the specimens.
   *
   * @param broken the workloads that they would newly refuse
   * @param growth how much more the live pods would be charged once recreated
   */
  record Effect(SortedSet<String> broken, Tally growth) {}

  private record Sort(String workload, String kind) {}

  private final Kubectl kubectl;
  private final Ledger ledger;
  private final Scenes scenes;
  private final Map<Policies, Effect> effects = new HashMap<>();
  private final Map<Sort, Integer> census = new HashMap<>();
  private @Nullable List<Specimen> specimens;

  Present(String namespace, Ledger ledger, Scenes scenes) {
    this.kubectl = new Kubectl(namespace);
    this.ledger = ledger;
    this.scenes = scenes;
  }

  Kubectl kubectl() {
    return kubectl;
  }

  Policies policies() {
    return ledger.policies();
  }

  /** What the API server goes by, or what the objects add up to if that is more. */
  Quantity used(Quota quota, String key) {
    return ledger.tally().used(quota, key).max(quota.status().used().orZero(key));
  }

  /** What a recount would find, as far as history can tell. */
  Quantity recounted(Quota quota, String key) {
    return scenes.seesAll(quota, key) ? ledger.tally().used(quota, key) : used(quota, key);
  }

  /** How many objects of the party's kind its workload still lacks; at least 1. */
  int missing(Happening.Party party) {
    Workload workload = Scenes.workload(ledger, party.workload());
    if (workload == null) {
      return 1;
    }
    specimens();
    int each = workload instanceof Workload.StatefulSet set && party.kind().equals(Kinds.CLAIM)
        ? set.claims().size()
        : 1;
    int held = census.getOrDefault(new Sort(party.workload(), party.kind()), 0);
    return Math.max(1, Desired.pods(workload) * each - held);
  }

  List<Specimen> specimens() {
    if (specimens == null) {
      specimens = survey();
    }
    return specimens;
  }

  private List<Specimen> survey() {
    Map<Specimen, Integer> live = new LinkedHashMap<>();
    for (Tracked object : ledger.objects()) {
      Body body = object.body();
      if (body instanceof Workload workload && isWanted(workload)) {
        String label = ledger.workloadOf(object.meta().ref());
        live.putIfAbsent(new Specimen(label, workload.template().spec(), 0), 0);
      } else if (body instanceof Chargeable
          && !(body instanceof Pod pod && pod.status().isFinished())) {
        String label = ledger.workloadOf(object);
        census.merge(
            new Sort(label, object.meta().kind()),
            object.meta().deletion() == null ? 1 : 0,
            Integer::sum);
        if (body instanceof Pod pod) {
          live.merge(new Specimen(label, submitted(object, pod), 0), 1, Integer::sum);
        }
      }
    }
    List<Specimen> all = new ArrayList<>();
    live.forEach((each, count) -> all.add(new Specimen(each.workload(), each.spec(), count)));
    return all;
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

  /** The least that any of the workload's live pods gives back when it goes. */
  Charge smallestPodOf(String workload) {
    Admission admission = new Admission(policies());
    return specimens().stream()
        .filter(specimen -> specimen.live() > 0 && specimen.workload().equals(workload))
        .map(specimen -> admission.prepare(Pod.of(specimen.spec())).object().charge())
        .reduce((one, other) -> new Charge(
            one.amounts().plus(other.amounts()).minus(one.amounts().max(other.amounts())),
            one.traits()))
        .orElse(Charge.NONE);
  }

  Effect effectOf(Policies proposed) {
    return effects.computeIfAbsent(proposed, this::workOut);
  }

  private Effect workOut(Policies proposed) {
    Effect effect = new Effect(new TreeSet<>(), new Tally());
    Admission current = new Admission(policies());
    Admission next = new Admission(proposed);
    for (Specimen specimen : specimens()) {
      Verdict before = current.prepare(Pod.of(specimen.spec()));
      Verdict after = next.prepare(Pod.of(specimen.spec()));
      if (after instanceof Verdict.Admitted now) {
        effect.growth().add(now.charge().times(specimen.live()));
        effect.growth().remove(before.object().charge().times(specimen.live()));
      } else if (before instanceof Verdict.Admitted
          || (isAboveLimit(after) && !isAboveLimit(before))) {
        effect.broken().add(specimen.workload());
      }
    }
    return effect;
  }

  private static boolean isAboveLimit(Verdict verdict) {
    return verdict instanceof Verdict.Denied denied
        && denied.violations().stream().anyMatch(Violation.AboveLimit.class::isInstance);
  }

  /** What a proof that held has shown of everyone but {@code workload}. */
  String othersUnharmed(String workload) {
    long others = specimens().stream()
        .map(Specimen::workload)
        .filter(other -> !other.equals(workload))
        .distinct()
        .count();
    return others == 0
        ? "history shows no other workload here"
        : "it refuses no pod of the " + Phrases.count(others, "other workload")
            + " that gets in today";
  }
}
