package dev.headroom.admission;

import java.util.function.Predicate;

/** The requests and limits of a container or a whole pod. */
public record Requirements(Resources requests, Resources limits) {
  public static final Requirements NONE = new Requirements(Resources.NONE, Resources.NONE);

  public boolean isEmpty() {
    return requests.isEmpty() && limits.isEmpty();
  }

  /** These values, with the missing ones taken from {@code defaults}. */
  public Requirements orElse(Requirements defaults) {
    return new Requirements(requests.orElse(defaults.requests), limits.orElse(defaults.limits));
  }

  public Requirements plus(Requirements other) {
    return new Requirements(requests.plus(other.requests), limits.plus(other.limits));
  }

  public Requirements max(Requirements other) {
    return new Requirements(requests.max(other.requests), limits.max(other.limits));
  }

  Requirements only(Predicate<String> wanted) {
    return new Requirements(requests.only(wanted), limits.only(wanted));
  }

  Requirements roundedToMillis() {
    return new Requirements(requests.roundedToMillis(), limits.roundedToMillis());
  }
}
