package dev.headroom.admission;

/** An object of which quotas count only the number, such as a Secret. */
public record Counted(String resource) implements Chargeable {
  @Override
  public Charge charge() {
    Resources count = Resources.of("count/" + resource, Quantity.ONE);
    boolean alsoBare = ResourceNames.COUNT_KEYS.contains(resource);
    return new Charge(alsoBare ? count.with(resource, Quantity.ONE) : count, Traits.UNSCOPED);
  }
}
