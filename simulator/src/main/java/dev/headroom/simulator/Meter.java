package dev.headroom.simulator;

import dev.headroom.admission.Admission;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Quota;
import java.util.Arrays;

/** Each gauge's reading over one replay. */
final class Meter implements Admission.Used {
  private final Gauges gauges;
  private final Dial[] dials;

  Meter(Gauges gauges, Script script, int points) {
    this.gauges = gauges;
    this.dials = new Dial[gauges.size()];
    Arrays.setAll(dials, unused -> new Dial(script.start(), script.end(), points));
  }

  Dial dial(int gauge) {
    return dials[gauge];
  }

  /** Whether that freed anything. */
  boolean move(Load from, Load to, long now) {
    boolean freed = false;
    for (int i = 0; i < dials.length; i++) {
      Quantity before = from.on(i);
      Quantity after = to.on(i);
      int direction = after.compareTo(before);
      if (direction > 0) {
        dials[i].raise(before.isZero() ? after : after.minus(before), now);
      } else if (direction < 0) {
        dials[i].lower(after.isZero() ? before : before.minus(after), now);
        freed = true;
      }
    }
    return freed;
  }

  void leak(Load load, long now) {
    for (int i = 0; i < dials.length; i++) {
      dials[i].leak(load.on(i), now);
    }
  }

  @Override
  public Quantity of(Quota quota, String key) {
    int gauge = gauges.find(quota, key);
    return gauge < 0 ? Quantity.ZERO : dials[gauge].used();
  }
}
