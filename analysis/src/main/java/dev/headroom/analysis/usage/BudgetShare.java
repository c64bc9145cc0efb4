package dev.headroom.analysis.usage;

import dev.headroom.admission.Budget;
import dev.headroom.admission.BudgetTerms;
import dev.headroom.admission.Policies;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Resources;
import dev.headroom.history.Ledger;
import dev.headroom.history.NamespaceId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One member's part in one quota of a shared budget. The lists have the keys of the quota's {@code hard}.
 *
 * @param quota with the budget's terms, and the status of all members if a dump had it
 * @param allotted the member's own limits where the budget is allotted, and otherwise empty
 * @param uncounted the keys of which neither history nor the cluster gives this member's use
 * @param members 1, but for the sum of those that the asker may not see
 */
public record BudgetShare(
    NamespaceId member,
    Quota quota,
    Resources used,
    Resources allotted,
    List<String> uncounted,
    int members) {

  /** One for each quota of each shared budget that the namespace is now in. */
  public static List<BudgetShare> in(NamespaceId member, Ledger ledger) {
    return ledger.budgets().isEmpty()
        ? List.of()
        : of(member, ledger.budgets(), ledger.inForce(), QuotaUsage.tracked(member, ledger));
  }

  /** {@code usage} gives the member's own use of a quota. */
  public static List<BudgetShare> of(
      NamespaceId member,
      List<Budget> budgets,
      Policies inForce,
      Function<Quota, QuotaUsage> usage) {
    List<BudgetShare> shares = new ArrayList<>();
    for (Budget budget : budgets.stream().filter(Budget::isShared).toList()) {
      boolean allots = budget.terms().sharing() == BudgetTerms.Sharing.ALLOTTED;
      for (Quota whole : budget.quotas()) {
        Quota own = inForce.quotas().stream()
            .filter(each -> budget.terms().isOfSameBudget(each.budget())
                && (allots || each.name().equals(whole.name())))
            .findFirst()
            .orElse(Quota.of(whole.name(), Resources.NONE));
        QuotaUsage counted = usage.apply(whole.withStatus(own.status()));
        shares.add(new BudgetShare(
            member,
            whole.under(budget.terms()),
            counted.used(),
            allots ? whole.hard().mapped((key, hard) -> own.hard().orZero(key)) : Resources.NONE,
            counted.untracked().stream().filter(counted.uncounted()::contains).toList(),
            1));
      }
    }
    return shares;
  }

  public BudgetTerms terms() {
    return Objects.requireNonNull(quota.budget());
  }

  public boolean isOf(Quota other) {
    return terms().isOfSameBudget(other.budget())
        && (terms().sharing() == BudgetTerms.Sharing.ALLOTTED || quota.name().equals(other.name()));
  }

  /** The shares in one quota, with those that are not {@code shown} as a single one that has no name. */
  public static List<BudgetShare> hiding(List<BudgetShare> shares, Predicate<NamespaceId> shown) {
    return Stream.concat(
            shares.stream().filter(each -> shown.test(each.member)),
            shares.stream()
                .filter(each -> !shown.test(each.member))
                .map(BudgetShare::nameless)
                .reduce(BudgetShare::plus)
                .stream())
        .toList();
  }

  private BudgetShare nameless() {
    return new BudgetShare(
        NamespaceId.clusterWide(member.cluster()), quota, used, allotted, uncounted, members);
  }

  private BudgetShare plus(BudgetShare other) {
    return new BudgetShare(
        member,
        quota,
        used.plus(other.used),
        allotted.plus(other.allotted),
        Stream.concat(uncounted.stream(), other.uncounted.stream()).distinct().toList(),
        members + other.members);
  }
}
