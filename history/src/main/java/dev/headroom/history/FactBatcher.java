package dev.headroom.history;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Passes facts on in batches of a bounded {@link Weight}. Their number says little, since a tenant
 * can make one fact weigh as much as a thousand. One thread at a time uses an instance.
 */
public final class FactBatcher implements Consumer<Fact> {
  /** For a server, which has many sources at work at once. */
  public static final long INTAKE_WEIGHT = 4 * Weight.MEBIBYTE;

  private final long fullWeight;
  private final Consumer<List<Fact>> destination;
  private List<Fact> batch = new ArrayList<>();
  private long weight;
  private long count;

  /** A batch ends with the fact that brings it to {@code fullWeight}. */
  public FactBatcher(long fullWeight, Consumer<List<Fact>> destination) {
    this.fullWeight = fullWeight;
    this.destination = destination;
  }

  @Override
  public void accept(Fact fact) {
    batch.add(fact);
    count++;
    weight += Weight.of(fact);
    if (weight >= fullWeight) {
      destination.accept(takeRest());
    }
  }

  /** The facts that have filled no batch yet, which may be none. */
  public List<Fact> takeRest() {
    List<Fact> rest = batch;
    batch = new ArrayList<>();
    weight = 0;
    return rest;
  }

  /** Of all that it was given. */
  public long count() {
    return count;
  }
}
