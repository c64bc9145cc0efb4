package dev.headroom.admission;

import dev.headroom.admission.Violation.Invalid;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** What a resize of a pod or a claim may not change. */
final class UpdateValidation {
  private UpdateValidation() {}

  /** {@code ofResult} are the problems that the changed object would have as a new one. */
  static List<Violation> problems(Chargeable before, Chargeable after, List<Violation> ofResult) {
    List<Violation> problems = new ArrayList<>(ofResult);
    if (before instanceof Pod old && after instanceof Pod pod) {
      if (old.spec().hasPodResources()) {
        return List.of(forbidden("[]", "pods with pod-level resources cannot be resized"));
      }
      problems.addAll(resize(old.spec(), pod.spec()));
    } else if (before instanceof Claim old
        && after instanceof Claim claim
        && old.storage().exceeds(claim.storage())) {
      problems.add(forbidden(
          "spec.resources.requests.storage", "field can not be less than status.capacity"));
    }
    return problems;
  }

  private static List<Invalid> resize(PodSpec before, PodSpec after) {
    List<Invalid> problems = new ArrayList<>();
    QosClass was = QosClass.of(before);
    if (was != QosClass.of(after)) {
      problems.add(Invalid.value(
          "spec", label(was), "Pod QOS Class may not change as a result of resizing"));
    }
    for (Container.Role role : List.of(Container.Role.SIDECAR, Container.Role.APP)) {
      for (Container old : before.containers()) {
        if (old.role() == role) {
          removals(before.pathOf(old), old.resources(), resourcesIn(after, old), problems);
        }
      }
    }
    for (Container old : before.containers()) {
      if (changes(old, resourcesIn(after, old))) {
        problems.add(forbidden("spec", immutability(old.role())));
      }
    }
    return problems;
  }

  private static Requirements resourcesIn(PodSpec spec, Container namesake) {
    return Objects.requireNonNullElse(spec.container(namesake.name()), namesake).resources();
  }

  private static void removals(
      String path, Requirements before, Requirements after, List<Invalid> problems) {
    if (!after.requests().hasNamesOf(before.requests())) {
      problems.add(forbidden(path + ".resources.requests", "resource requests cannot be removed"));
    }
    if (!after.limits().hasNamesOf(before.limits())) {
      problems.add(forbidden(path + ".resources.limits", "resource limits cannot be removed"));
    }
  }

  /** Whether something changes that a resize may not touch. */
  private static boolean changes(Container old, Requirements after) {
    Requirements before = old.resources();
    if (old.role() == Container.Role.INIT) {
      return !before.requests().hasValuesOf(after.requests())
          || !before.limits().hasValuesOf(after.limits());
    }
    return changesOthers(before.requests(), after.requests())
        || changesOthers(before.limits(), after.limits());
  }

  /** The API server overlooks whatever is added to a list that was empty. */
  private static boolean changesOthers(Resources before, Resources after) {
    Predicate<String> other = name -> !ResourceNames.isCpuOrMemory(name);
    return !before.isEmpty() && !before.only(other).hasValuesOf(after.only(other));
  }

  private static String label(QosClass qosClass) {
    return switch (qosClass) {
      case BEST_EFFORT -> "BestEffort";
      case BURSTABLE -> "Burstable";
      case GUARANTEED -> "Guaranteed";
    };
  }

  private static String immutability(Container.Role role) {
    return switch (role) {
      case APP -> "only cpu and memory resources are mutable";
      case SIDECAR -> "only cpu and memory resources for sidecar containers are mutable";
      case INIT -> "resources for non-sidecar init containers are immutable";
    };
  }

  private static Invalid forbidden(String path, String why) {
    return new Invalid(path, "Forbidden: " + why);
  }
}
