package dev.headroom.admission;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Limits that an add-on sets for several namespaces at once.
 *
 * @param quotas named as a refusal names them; only a dump's have a status, which is of all members
 * @param limitRanges those that each member gets
 * @param defaultAllotment the quota of a member that asks for none, where the budget is allotted
 */
public record Budget(
    BudgetTerms terms, List<Quota> quotas, List<LimitRange> limitRanges, Resources defaultAllotment)
    implements Body {
  /** Stands for a name that Rancher generates. */
  public static final String ALLOTMENT = "default";

  /** It marks the quota that Rancher gave a namespace, and gives none. */
  public static final Budget UNKNOWN_PROJECT = new Budget(
      new BudgetTerms(
          AddOn.RANCHER, "", "", BudgetTerms.Sharing.ALLOTTED, new NamespaceSelector(List.of())),
      List.of(),
      List.of(),
      Resources.NONE);

  public Budget {
    quotas = quotas.stream().map(Quota::defaulted).toList();
    limitRanges = List.copyOf(limitRanges);
  }

  /** Whether what one member does bears on the others. */
  public boolean isShared() {
    return terms.sharing() != BudgetTerms.Sharing.COPIED && !quotas.isEmpty();
  }

  /** Its quotas, which say that they are its own, and its LimitRanges. */
  public Stream<Policy> policies() {
    return Stream.concat(quotas.stream().map(quota -> quota.under(terms)), limitRanges.stream());
  }

  /** As {@code kubectl apply} would leave them. */
  public static List<Budget> replacing(List<Budget> old, List<Budget> applied) {
    Map<List<String>, Budget> byName = new LinkedHashMap<>();
    Stream.concat(old.stream(), applied.stream())
        .forEach(each -> byName.put(List.of(each.terms.label(), each.terms.namespace()), each));
    return List.copyOf(byName.values());
  }

  /** Whether its members depend on where it lies, and that is not stated. */
  public boolean lacksItsNamespace() {
    return terms.addOn() == AddOn.HNC && terms.namespace().isEmpty();
  }

  /** For an object that did not state its namespace. */
  public Budget placedIn(String namespace) {
    return !lacksItsNamespace()
        ? this
        : new Budget(
            BudgetTerms.ofSubtree(namespace, terms.name()), quotas, limitRanges, defaultAllotment);
  }

  public Budget withoutStatus() {
    return new Budget(
        terms,
        quotas.stream().map(each -> each.withStatus(Quota.Status.UNCOUNTED)).toList(),
        limitRanges,
        defaultAllotment);
  }

  /** Why it could not be stored, or no member held to it; empty if there is no such reason. */
  public List<Violation.Invalid> problems() {
    Stream<Violation.Invalid> ofPolicies = policies()
        .flatMap(policy -> policy.problems().stream())
        .filter(problem -> !problem.path().startsWith("metadata"));
    return Stream.concat(NameSyntax.ofObject(terms.name()).stream(), ofPolicies).toList();
  }

  /**
   * A member's policies with this budget's in the place of what its add-on has written there, which
   * may lag or, under Capsule, hold only what the others have left.
   *
   * @param allotment what the member asks for of an allotted budget
   */
  public Policies over(Policies own, Resources allotment) {
    if (terms.sharing() == BudgetTerms.Sharing.ALLOTTED) {
      return allotting(own, allotment);
    }
    Policies result = terms.withdrawnFrom(own);
    for (Quota quota : quotas) {
      result = result.with(quota.under(terms).withStatus(ownCount(quota, own)));
    }
    for (LimitRange range : limitRanges) {
      result = result.with(range);
    }
    return result;
  }

  /** What the cluster has counted in this member alone, in the quota that the add-on wrote. */
  private Quota.Status ownCount(Quota quota, Policies own) {
    return own.quotas().stream()
        .filter(each -> terms.addOn() == AddOn.CAPSULE
            ? each.name().equals(quota.name())
            : terms.writes(each) || each.isFrom(terms.addOn()))
        .map(Quota::status)
        .findFirst()
        .orElse(Quota.Status.UNCOUNTED);
  }

  /** A member keeps what it was given, whatever the defaults later become. */
  private Policies allotting(Policies own, Resources allotment) {
    Quota given = givenIn(own).orElse(Quota.of(ALLOTMENT, allotmentFor(allotment)));
    Policies result = given.hard().isEmpty() ? own : own.with(given.under(terms));
    return limitRanges.isEmpty() || own.limitRanges().stream().anyMatch(terms::writes)
        ? result
        : result.with(limitRanges.get(0));
  }

  /** A member may ask for other amounts than the default's, but for no other keys. */
  public Resources allotmentFor(Resources asked) {
    return asked.only(defaultAllotment::has).orElse(defaultAllotment);
  }

  /** What a member with these policies has been given of an allotted budget. */
  public Resources allotmentIn(Policies own) {
    return givenIn(own).map(Quota::hard).orElse(Resources.NONE);
  }

  private Optional<Quota> givenIn(Policies own) {
    return own.quotas().stream()
        .filter(each -> terms.writes(each) || terms.isOfSameBudget(each.budget()))
        .findFirst();
  }
}
