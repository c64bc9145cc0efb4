package dev.headroom.admission;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A running total of a namespace's charges, from which any quota's usage can be read. */
public final class Tally {
  // A namespace has few distinct traits, so usage needs no recount when the quotas change.
  private final Map<Traits, Map<String, Quantity>> sums = new LinkedHashMap<>();

  public void add(Charge charge) {
    apply(charge, Quantity::plus);
  }

  public void remove(Charge charge) {
    apply(charge, Quantity::minus);
  }

  private void apply(Charge charge, BinaryOperator<Quantity> operation) {
    Resources amounts = charge.amounts();
    Map<String, Quantity> sum = sums.computeIfAbsent(charge.traits(), unused -> new HashMap<>());
    for (int i = 0; i < amounts.size(); i++) {
      Quantity before = sum.getOrDefault(amounts.nameAt(i), Quantity.ZERO);
      sum.put(amounts.nameAt(i), operation.apply(before, amounts.amountAt(i)).stored());
    }
  }

  /** The quota's usage, with exactly the keys of its {@code hard}. */
  public Resources used(Quota quota) {
    return quota.hard().mapped((key, hard) -> used(quota, key));
  }

  public Quantity used(Quota quota, String key) {
    Quantity used = Quantity.ZERO;
    for (Map.Entry<Traits, Map<String, Quantity>> sum : sums.entrySet()) {
      Quantity part = sum.getValue().get(key);
      if (part != null && quota.matches(sum.getKey())) {
        used = used.plus(part);
      }
    }
    return used;
  }

  /** Every key that anything is charged to. */
  public Resources total() {
    return sums.values().stream()
        .map(Resources::of)
        .reduce(Resources.NONE, Resources::plus)
        .withoutZeros();
  }

  public Tally copy() {
    Tally copy = new Tally();
    sums.forEach((traits, sum) -> copy.sums.put(traits, new HashMap<>(sum)));
    return copy;
  }
}
