package dev.headroom.admission;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The two passes of the ResourceQuota admission plugin. */
final class QuotaChecks {
  private QuotaChecks() {}

  static @Nullable Violation unspecified(Chargeable object, Charge charge, List<Quota> quotas) {
    if (!(object instanceof Pod pod) || pod.spec().hasPodResources()) {
      return null;
    }
    for (Quota quota : quotas) {
      if (quota.matches(charge.traits())) {
        SortedMap<String, List<String>> missing = missing(pod.spec(), quota);
        if (!missing.isEmpty()) {
          return new Violation.Unspecified(quota.name(), missing);
        }
      }
    }
    return null;
  }

  private static SortedMap<String, List<String>> missing(PodSpec spec, Quota quota) {
    SortedMap<String, List<String>> missing = new TreeMap<>();
    for (String key : ResourceNames.COMPUTE_KEYS) {
      if (quota.hard().has(key)) {
        List<String> names = spec.containers().stream()
            .filter(container -> !states(container.resources(), key))
            .map(Container::name)
            .sorted()
            .toList();
        if (!names.isEmpty()) {
          missing.put(key, names);
        }
      }
    }
    return missing;
  }

  private static boolean states(Requirements resources, String key) {
    Resources list =
        key.startsWith(ResourceNames.LIMITS) ? resources.limits() : resources.requests();
    return list.has(ResourceNames.resourceOf(key));
  }

  /** An overdrawn key blocks only those who add to it. */
  static @Nullable Violation exceeded(
      Quota quota, Charge before, Charge after, Admission.Used used) {
    if (!quota.matches(after.traits())) {
      return null;
    }
    Resources held = quota.matches(before.traits()) ? before.amounts() : Resources.NONE;
    Resources hard = quota.hard();
    Resources requested = Resources.NONE;
    for (int i = 0; i < hard.size(); i++) {
      String key = hard.nameAt(i);
      Quantity delta = after.amounts().orZero(key);
      if (held.has(key)) {
        delta = delta.minus(held.orZero(key));
      }
      if (delta.signum() > 0 && used.of(quota, key).plus(delta).exceeds(hard.amountAt(i))) {
        requested = requested.with(key, delta);
      }
    }
    if (requested.isEmpty()) {
      return null;
    }
    return new Violation.Exceeded(
        quota.name(),
        requested,
        requested.mapped((key, delta) -> used.of(quota, key)),
        hard.only(requested::has));
  }
}
