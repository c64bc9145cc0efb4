package dev.headroom.simulator;

import dev.headroom.admission.Quantity;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Resources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Watches a replay with room for everything, for the use that each workload's requests bring. */
final class Needs implements Stage.Observer {
  private final Gauges gauges;
  private final Map<Family, Quantity[]> highest = new HashMap<>();

  Needs(Gauges gauges, List<Family> families) {
    this.gauges = gauges;
    for (Family family : families) {
      Quantity[] levels = new Quantity[gauges.size()];
      Arrays.fill(levels, Quantity.ZERO);
      highest.put(family, levels);
    }
  }

  @Override
  public void moved(Instance object, Load from, Stage stage) {
    Quantity[] levels = highest.get(object.owner.family());
    for (int i = 0; levels != null && i < levels.length; i++) {
      if (object.load.on(i).exceeds(from.on(i))) {
        levels[i] = levels[i].max(stage.meter().dial(i).used());
      }
    }
  }

  /** The keys of a quota that are too small for a workload, with what they must be. */
  Resources shortfall(Family family, Quota quota) {
    Quantity[] levels = highest.get(family);
    Resources needed = quota.hard().mapped((key, hard) -> {
      int gauge = gauges.find(quota, key);
      return levels == null || gauge < 0 ? hard : levels[gauge];
    });
    return needed.only(key -> needed.orZero(key).exceeds(quota.hard().orZero(key)));
  }
}
