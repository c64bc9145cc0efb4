package dev.headroom.simulator;

import dev.headroom.admission.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one object adds to each gauge. */
final class Load {
  static final Load NONE = new Load(List.of(), null);

  private final Quantity[] amounts;
  private final @Nullable Load released;

  Load(List<Quantity> amounts, @Nullable Load released) {
    this.amounts = amounts.toArray(Quantity[]::new);
    this.released = released;
  }

  Quantity on(int gauge) {
    return gauge < amounts.length ? amounts[gauge] : Quantity.ZERO;
  }

  /** What is left of it once a pod has finished, or has outlived its grace period. */
  Load released() {
    return released == null ? this : released;
  }
}
