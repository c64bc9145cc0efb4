package dev.headroom.admission;

import java.util.List;

/** What a quota's scopes can ask of an object. */
public sealed interface Traits {
  Traits UNSCOPED = new Unscoped();

  boolean satisfy(Quota.Scope scope);

  /** An object that no scoped quota matches. */
  record Unscoped() implements Traits {
    @Override
    public boolean satisfy(Quota.Scope scope) {
      return false;
    }
  }

  /** {@code terminating} means that the pod has a deadline, not that it is being deleted. */
  record OfPod(
      boolean terminating, boolean bestEffort, boolean crossNamespace, String priorityClass)
      implements Traits {
    @Override
    public boolean satisfy(Quota.Scope scope) {
      return switch (scope.name()) {
        case "Terminating" -> terminating;
        case "NotTerminating" -> !terminating;
        case "BestEffort" -> bestEffort;
        case "NotBestEffort" -> !bestEffort;
        case "CrossNamespacePodAffinity" -> crossNamespace;
        case "PriorityClass" -> scope.selects(priorityClass);
        default -> false;
      };
    }
  }

  /** A claim, by its VolumeAttributesClasses. */
  record OfClaim(List<String> attributeClasses) implements Traits {
    @Override
    public boolean satisfy(Quota.Scope scope) {
      return scope.name().equals("VolumeAttributesClass")
          && (attributeClasses.isEmpty()
              ? scope.selects("")
              : attributeClasses.stream().anyMatch(scope::selects));
    }
  }
}
