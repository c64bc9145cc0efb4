package dev.headroom.ingest.json;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Gives an equal value seen lately in place of a new one, so that history holds it once. */
public final class Interner<T> {
  private static final int SLOTS = 1 << 12;

  /** One pod can weigh a megabyte, and thousands of those would fill the heap. */
  private static final long HEAVIEST = 8192;

  private final ToLongFunction<T> weigher;

  // Values are immutable, so threads may race: the loser merely keeps its own copy.
  @SuppressWarnings("unchecked")
  private final @Nullable T[] recent = (T[]) new Object[SLOTS];

  /** {@code weigher} gives the bytes of heap that a value holds on to. */
  public Interner(ToLongFunction<T> weigher) {
    this.weigher = weigher;
  }

  public T of(T value) {
    int slot = (int) Bytes.mix(value.hashCode()) & (SLOTS - 1);
    T known = recent[slot];
    if (known != null && known.equals(value)) {
      return known;
    }
    if (weigher.applyAsLong(value) <= HEAVIEST) {
      recent[slot] = value;
    }
    return value;
  }
}
