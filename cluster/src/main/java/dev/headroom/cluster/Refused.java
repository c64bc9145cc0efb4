package dev.headroom.cluster;

/** The API server answered, but not with what was asked for. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int code;

  Refused(int code, String message) {
    super(message);
    this.code = code;
  }

  /** The resourceVersion or continue token is too old. */
  boolean isExpired() {
    return code == 410;
  }

  boolean isForbidden() {
    return code == 403;
  }
}
