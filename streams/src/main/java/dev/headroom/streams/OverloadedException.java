package dev.headroom.streams;

/** Too many facts are waiting for the broker. None of these was sent; send them again later. */
public final class OverloadedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OverloadedException(String message) {
    super(message);
  }
}
