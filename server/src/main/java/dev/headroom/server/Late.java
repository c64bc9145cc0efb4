package dev.headroom.server;

import dev.headroom.history.UnreachableException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part that routes refer to before it has started. Until then they answer 503. */
final class Late<T> implements Supplier<T> {
  private final String absence;
  private volatile @Nullable T value;

  Late(String absence) {
    this.absence = absence;
  }

  void set(T started) {
    value = started;
  }

  Optional<T> ifStarted() {
    return Optional.ofNullable(value);
  }

  @Override
  public T get() {
    return ifStarted().orElseThrow(() -> new UnreachableException(absence));
  }
}
