package dev.headroom.admission;

import java.util.HashMap;
import java.util.Map;

/** Which quota keys a pod is charged to. */
final class PodCharges {
  private static final Resources STORED = Resources.of("count/pods", Quantity.ONE);

  private PodCharges() {}

  static Charge active(Pod pod) {
    Map<String, Quantity> amounts = new HashMap<>();
    amounts.put("count/pods", Quantity.ONE);
    amounts.put("pods", Quantity.ONE);
    Requirements totals = pod.totals();
    totals.requests().forEach((name, amount) -> {
      boolean alsoBare = ResourceNames.isBasic(name) || ResourceNames.isHugePages(name);
      if (alsoBare) {
        amounts.put(name, amount);
      }
      if (alsoBare || ResourceNames.isExtended(name)) {
        amounts.put(ResourceNames.REQUESTS + name, amount);
      }
    });
    totals
        .limits()
        .only(ResourceNames::isBasic)
        .forEach((name, amount) -> amounts.put(ResourceNames.LIMITS + name, amount));
    return new Charge(Resources.of(amounts), traits(pod.spec()));
  }

  static Charge released(Pod pod) {
    return new Charge(STORED, traits(pod.spec()));
  }

  private static Traits traits(PodSpec spec) {
    return new Traits.OfPod(
        spec.hasActiveDeadline(),
        QosClass.of(spec) == QosClass.BEST_EFFORT,
        spec.crossNamespaceAffinity(),
        spec.priorityClass());
  }
}
