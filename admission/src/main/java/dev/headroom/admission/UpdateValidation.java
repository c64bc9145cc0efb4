package dev.headroom.admission;

import dev.headroom.admission.Violation.Invalid;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a resize of a pod or a claim may not change. */
final class UpdateValidation {
  private UpdateValidation() {}

  static List<Invalid> problems(Chargeable before, Chargeable after) {
    if (before instanceof Pod old && after instanceof Pod pod) {
      return resize(old.spec(), pod.spec());
    }
    if (before instanceof Claim old
        && after instanceof Claim claim
        && old.storage().exceeds(claim.storage())) {
      return List.of(new Invalid(
          "spec.resources.requests.storage",
          "Forbidden: field can not be less than status.capacity"));
    }
    return List.of();
  }

  private static List<Invalid> resize(PodSpec before, PodSpec after) {
    if (before.hasPodResources()) {
      return List.of(
          new Invalid("spec", "Forbidden: pods with pod-level resources cannot be resized"));
    }
    List<Invalid> problems = new ArrayList<>();
    if (QosClass.of(before) != QosClass.of(after)) {
      String was = switch (QosClass.of(before)) {
        case BEST_EFFORT -> "BestEffort";
        case BURSTABLE -> "Burstable";
        case GUARANTEED -> "Guaranteed";
      };
      problems.add(
          Invalid.value("spec", was, "Pod QOS Class may not change as a result of resizing"));
    }
    for (Container container : after.containers()) {
      Container old = before.container(container.name());
      if (old != null
          && container.role() == Container.Role.INIT
          && differ(old, container, name -> true)) {
        problems.add(new Invalid(
            "spec", "Forbidden: resources for non-sidecar init containers are immutable"));
      } else if (old == null
          || differ(old, container, name -> !ResourceNames.isCpuOrMemory(name))) {
        problems.add(new Invalid("spec", "Forbidden: only cpu and memory resources are mutable"));
      }
    }
    return problems;
  }

  private static boolean differ(Container before, Container after, Predicate<String> names) {
    Requirements old = before.resources().only(names);
    Requirements now = after.resources().only(names);
    return !old.requests().hasValuesOf(now.requests()) || !old.limits().hasValuesOf(now.limits());
  }
}
