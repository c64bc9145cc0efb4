package dev.headroom.admission;

import java.util.ArrayList;
import java.util.List;

/**
 * Judges creates and updates under one namespace's policies, in kube-apiserver's order. Judging
 * charges nothing: the caller adds an admitted object's charge to its {@link Tally}.
 */
public final class Admission {
  /** How much of a quota's key is taken; {@code tally::used} is one. */
  @FunctionalInterface
  public interface Used {
    Used NOTHING = (quota, key) -> Quantity.ZERO;

    Quantity of(Quota quota, String key);
  }

  private final Policies policies;

  public Admission(Policies policies) {
    this.policies = policies;
  }

  public Policies policies() {
    return policies;
  }

  /** A pod's containers include those that a webhook injects. */
  public Verdict create(Chargeable submitted, Used used) {
    return fit(prepare(submitted), used);
  }

  /**
   * The part of a create that does not depend on usage: defaults, validation, LimitRanges and the
   * values that quotas oblige a container to state. Like objects can share the result.
   */
  public Verdict prepare(Chargeable submitted) {
    Chargeable object = Mutation.onCreate(submitted, policies);
    return judged(object, Validation.problems(object, submitted, policies));
  }

  /** The rest of a create: whether a prepared object fits in what the quotas have left. */
  public Verdict fit(Verdict prepared, Used used) {
    return fit(prepared, Charge.NONE, used);
  }

  /** A pod's resize, a claim's growth or a Service's change, with {@code before} as stored. */
  public Verdict update(Chargeable before, Chargeable after, Used used) {
    Chargeable object = Mutation.onUpdate(after, policies);
    List<Violation> problems = new ArrayList<>(Validation.problems(object, after, policies));
    problems.addAll(UpdateValidation.problems(before, object));
    return fit(judged(object, problems), before.charge(), used);
  }

  private Verdict judged(Chargeable object, List<Violation> problems) {
    List<Violation> violations =
        problems.isEmpty() ? LimitChecks.violations(object, policies.limitRanges()) : problems;
    if (!violations.isEmpty()) {
      return new Verdict.Denied(object, violations);
    }
    Charge charge = object.charge();
    Violation unspecified = QuotaChecks.unspecified(object, charge, policies.quotas());
    return unspecified == null
        ? new Verdict.Admitted(object, charge)
        : new Verdict.Denied(object, List.of(unspecified));
  }

  private Verdict fit(Verdict prepared, Charge before, Used used) {
    if (prepared instanceof Verdict.Admitted admitted) {
      for (Quota quota : policies.quotas()) {
        Violation exceeded = QuotaChecks.exceeded(quota, before, admitted.charge(), used);
        if (exceeded != null) {
          return new Verdict.Denied(admitted.object(), List.of(exceeded));
        }
      }
    }
    return prepared;
  }
}
