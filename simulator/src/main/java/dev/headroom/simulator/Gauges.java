package dev.headroom.simulator;

import dev.headroom.admission.Charge;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Pod;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Quota;
import dev.headroom.admission.ResourceNames;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums that a namespace's quotas, past or proposed, put limits on. Each has an index. */
final class Gauges {
  /** One key, as counted under the scopes of {@code quota}. */
  record Gauge(Quota quota, String key) {
    boolean serves(Quota other, String otherKey) {
      return key.equals(otherKey)
          && quota.scopes().equals(other.scopes())
          && quota.selector().equals(other.selector());
    }
  }

  private final List<Gauge> all = new ArrayList<>();
  private final IdentityHashMap<Chargeable, Load> loads = new IdentityHashMap<>();

  Gauges(Stream<Quota> quotas) {
    quotas.forEach(quota -> quota.hard().names().stream()
        .filter(key -> ResourceNames.isChargedByPodsClaimsOrServices(key) && find(quota, key) < 0)
        .forEach(key -> all.add(new Gauge(quota, key))));
  }

  int size() {
    return all.size();
  }

  Gauge get(int index) {
    return all.get(index);
  }

  /** Negative for a key that history does not track. */
  int find(Quota quota, String key) {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).serves(quota, key)) {
        return i;
      }
    }
    return -1;
  }

  boolean count(String kind) {
    return all.stream().anyMatch(gauge -> Script.kindCountedBy(gauge.key()).equals(kind));
  }

  Load loadOf(Chargeable object) {
    Load load = loads.get(object);
    if (load == null) {
      Load released = object instanceof Pod pod ? of(pod.releasedCharge(), null) : null;
      load = of(object.charge(), released);
      loads.put(object, load);
    }
    return load;
  }

  private Load of(Charge charge, @Nullable Load released) {
    return new Load(
        all.stream()
            .map(gauge -> gauge.quota().matches(charge.traits())
                ? charge.amounts().orZero(gauge.key())
                : Quantity.ZERO)
            .toList(),
        released);
  }
}
