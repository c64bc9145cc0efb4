package dev.headroom.admission;

import java.util.List;

/** A pod's quality of service, which follows from its cpu and memory. */
public enum QosClass {
  BEST_EFFORT,
  BURSTABLE,
  GUARANTEED;

  public static QosClass of(PodSpec spec) {
    if (isBestEffort(spec)) {
      return BEST_EFFORT;
    }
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
    return allLimited && total.requests().hasValuesOf(total.limits()) ? GUARANTEED : BURSTABLE;
  }

  static boolean isBestEffort(PodSpec spec) {
    Requirements level = spec.podResources();
    if (level != null) {
      return !asksForCompute(level);
    }
    for (Container container : spec.containers()) {
      if (asksForCompute(container.resources())) {
        return false;
      }
    }
    return true;
  }

  private static boolean asksForCompute(Requirements stated) {
    return hasCompute(stated.requests()) || hasCompute(stated.limits());
  }

  private static boolean hasCompute(Resources list) {
    return list.orZero(ResourceNames.CPU).signum() > 0
        || list.orZero(ResourceNames.MEMORY).signum() > 0;
  }
}
