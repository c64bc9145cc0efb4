package dev.headroom.simulator;

import dev.headroom.admission.LimitRange;
import dev.headroom.admission.Policies;
import dev.headroom.admission.Policy;
import java.util.List;

/** The part of a proposal that falls to one namespace. */
record Revision(List<Policy> applied, List<String> deletions, boolean prune) {
  static final Revision NONE = new Revision(List.of(), List.of(), false);

  static String label(Policy policy) {
    return policy.kind() + "/" + policy.name();
  }

  boolean isEmpty() {
    return equals(NONE);
  }

  Policies over(Policies inForce) {
    boolean setsDefaults = applied.stream().anyMatch(LimitRange.class::isInstance);
    Policies result = inForce;
    for (Policy policy : inForce.all()) {
      boolean superseded = setsDefaults && policy.name().equals(PolicyTimeline.UNSEEN);
      if (prune || superseded || deletions.contains(label(policy))) {
        result = result.without(policy.kind(), policy.name());
      }
    }
    for (Policy policy : applied) {
      result = result.with(PolicyTimeline.withoutStatus(policy));
    }
    return result;
  }
}
