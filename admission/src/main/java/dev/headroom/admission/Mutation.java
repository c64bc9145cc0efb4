package dev.headroom.admission;

import java.util.Comparator;
import java.util.List;

/** What the API server fills in before it validates an object. */
final class Mutation {
  private Mutation() {}

  static Chargeable onCreate(
      Chargeable submitted, Policies policies, List<LimitRange> limitRanges) {
    Chargeable object = withDefaults(submitted, limitRanges);
    for (ClusterClass each : policies.classes()) {
      if (object instanceof Pod pod
          && each instanceof ClusterClass.Sandbox sandbox
          && sandbox.name().equals(pod.spec().runtimeClass())) {
        object = pod.withSpec(pod.spec().withOverhead(sandbox.overhead().roundedToMillis()));
      } else if (object instanceof Claim claim
          && claim.storageClass() == null
          && each instanceof ClusterClass.Storage storage
          && storage.isDefault()) {
        object =
            new Claim(claim.storage(), storage.name(), claim.allocated(), claim.attributeClasses());
      }
    }
    if (object instanceof Pod pod
        && pod.spec().priorityClass().isEmpty()
        && !policies.classes().isEmpty()) {
      return pod.withSpec(pod.spec().withPriorityClass(defaultPriorityClass(policies)));
    }
    return object;
  }

  /** An update keeps the status and annotations, and what was filled in once and cannot change. */
  static Chargeable onUpdate(Chargeable before, Chargeable after, List<LimitRange> limitRanges) {
    Chargeable object = withDefaults(after, limitRanges);
    if (before instanceof Pod old && object instanceof Pod pod) {
      PodSpec spec = pod.spec()
          .withOverhead(old.spec().overhead())
          .withPriorityClass(old.spec().priorityClass());
      return old.withSpec(spec);
    }
    if (before instanceof Claim old && object instanceof Claim claim) {
      String storageClass = old.storageClass() != null ? old.storageClass() : claim.storageClass();
      return new Claim(claim.storage(), storageClass, old.allocated(), claim.attributeClasses());
    }
    return object;
  }

  private static Chargeable withDefaults(Chargeable submitted, List<LimitRange> limitRanges) {
    if (submitted instanceof Pod pod) {
      return LimitDefaults.apply(pod.withSpec(apiDefaults(pod.spec())), limitRanges);
    }
    return submitted instanceof Claim claim
        ? claim.withStorage(claim.storage().roundedToMillis())
        : submitted;
  }

  private static String defaultPriorityClass(Policies policies) {
    return policies.classes().stream()
        .filter(ClusterClass.Priority.class::isInstance)
        .map(ClusterClass.Priority.class::cast)
        .filter(ClusterClass.Priority::globalDefault)
        .min(Comparator.comparingInt(ClusterClass.Priority::value))
        .map(ClusterClass::name)
        .orElse("");
  }

  /** A missing request takes its limit here, before any LimitRange's default can apply. */
  private static PodSpec apiDefaults(PodSpec given) {
    PodSpec spec = given.withEachContainer(container -> {
      Resources limits = container.resources().limits();
      return container.withResources(
          container.resources().orElse(new Requirements(limits, limits)));
    });
    Requirements level = spec.podResources();
    return rounded(level == null ? spec : spec.withPodResources(podLevelDefaults(level, spec)));
  }

  static PodSpec rounded(PodSpec spec) {
    Requirements level = spec.podResources();
    return spec.withPodResources(level == null ? null : level.roundedToMillis())
        .withOverhead(spec.overhead().roundedToMillis())
        .withEachContainer(each -> each.withResources(each.resources().roundedToMillis()));
  }

  private static Requirements podLevelDefaults(Requirements level, PodSpec spec) {
    if (level.isEmpty()) {
      return level;
    }
    Requirements containers = PodTotals.ofContainers(spec);
    Resources limits = level
        .limits()
        .orElse(containers
            .limits()
            .only(name -> ResourceNames.isHugePages(name) && !level.requests().has(name)));
    if (limits.isEmpty()) {
      return level;
    }
    Resources requests = level
        .requests()
        .orElse(containers.requests().only(ResourceNames::isCpuOrMemory))
        .orElse(limits.only(ResourceNames::isPodLevel));
    return new Requirements(requests, limits);
  }
}
