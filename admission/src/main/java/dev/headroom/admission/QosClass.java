package dev.headroom.admission;

import java.util.List;

/** A pod's quality of service, which follows from its cpu and memory. */
public enum QosClass {
  BEST_EFFORT,
  BURSTABLE,
  GUARANTEED;

  public static QosClass of(PodSpec spec) {
    Requirements level = spec.podResources();
    List<Requirements> parts = level != null
        ? List.of(level)
        : spec.containers().stream().map(Container::resources).toList();
    Requirements total = Requirements.NONE;
    boolean allLimited = true;
    for (Requirements part : parts) {
      Requirements compute = part.only(ResourceNames::isCpuOrMemory);
      Resources limits = compute.limits().withoutZeros();
      total = total.plus(new Requirements(compute.requests().withoutZeros(), limits));
      allLimited &= limits.size() == 2;
    }
    if (total.isEmpty()) {
      return BEST_EFFORT;
    }
    return allLimited && total.requests().hasValuesOf(total.limits()) ? GUARANTEED : BURSTABLE;
  }
}
