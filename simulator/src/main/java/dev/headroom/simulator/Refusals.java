package dev.headroom.simulator;

import dev.headroom.admission.Violation;
import dev.headroom.history.Kinds;
import java.util.List;

/** Sorts the cluster's refusals by what a replay can make of them. */
final class Refusals {
  private Refusals() {}

  /** Whether the API server never got as far as a verdict, so that the client just tries again. */
  static boolean isPassing(List<Violation> refusal) {
    Violation first = refusal.get(0);
    return first instanceof Violation.Conflict
        || first instanceof Violation.Timeout
        || first instanceof Violation.StatusUnknown;
  }

  /** Whether it comes from the API server's configuration or from a node, not from a policy. */
  static boolean isBeyondPolicies(List<Violation> refusal) {
    Violation first = refusal.get(0);
    return first instanceof Violation.ScopeRequired || first instanceof Violation.ResizeInfeasible;
  }

  static boolean isByQuota(Violation violation) {
    return violation instanceof Violation.Exceeded || violation instanceof Violation.Unspecified;
  }

  /** Such as {@code quota-exceeded: ResourceQuota/compute (requests.cpu)}. */
  static String rule(Violation violation) {
    if (!(violation instanceof Violation.Denial denial)) {
      return "invalid";
    }
    String kind = isByQuota(denial) ? Kinds.QUOTA : Kinds.LIMIT_RANGE;
    return denial.reason()
        + (denial.policy() == null ? "" : ": " + kind + "/" + denial.policy())
        + (denial.resources().isEmpty() ? "" : " (" + String.join(", ", denial.resources()) + ")");
  }
}
