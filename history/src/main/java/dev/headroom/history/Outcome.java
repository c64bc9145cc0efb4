package dev.headroom.history;

/** How a request ended. */
public sealed interface Outcome {
  Outcome ADMITTED = new Admitted();

  /** The request succeeded. */
  record Admitted() implements Outcome {}

  /** Refused over a quota or LimitRange; the message is {@code DenialText.recognised}'s. */
  record Denied(String message) implements Outcome {}

  /**
   * Refused for another reason. The error's own text can quote a secret, so it is not kept.
   *
   * @param status the HTTP status, or 0
   * @param category a fixed phrase such as {@code Pod Security}, {@code RBAC} or {@code webhook}
   */
  record Failed(int status, String category) implements Outcome {}
}
