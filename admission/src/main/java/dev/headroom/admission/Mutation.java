package dev.headroom.admission;

import java.util.Comparator;

/** What the API server fills in before it validates an object. */
final class Mutation {
  private Mutation() {}

  static Chargeable onCreate(Chargeable submitted, Policies policies) {
    Chargeable object = onUpdate(submitted, policies);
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
    if (object instanceof Pod pod && pod.spec().priorityClass().isEmpty()) {
      return pod.withSpec(pod.spec().withPriorityClass(defaultPriorityClass(policies)));
    }
    return object;
  }

  static Chargeable onUpdate(Chargeable submitted, Policies policies) {
    if (submitted instanceof Pod pod) {
      return LimitDefaults.apply(pod.withSpec(apiDefaults(pod.spec())), policies.limitRanges());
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
    if (level != null) {
      spec = spec.withPodResources(podLevelDefaults(level, spec).roundedToMillis());
    }
    return spec.withOverhead(spec.overhead().roundedToMillis())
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
