package dev.headroom.admission;

import java.util.List;

/** The API server's answer to one create or update. A denial is a result, not an exception. */
public sealed interface Verdict {
  /** The object as it would be stored, or as it was when it was refused. */
  Chargeable object();

  /** {@code charge} is the object's whole charge, also after an update. */
  record Admitted(Chargeable object, Charge charge) implements Verdict {}

  /** Violations with the same text, from different containers, print once. */
  record Denied(Chargeable object, List<Violation> violations) implements Verdict {
    public Denied {
      if (violations.isEmpty()) {
        throw new IllegalArgumentException("a denial needs at least one violation");
      }
      violations = List.copyOf(violations);
    }

    /** The API server's message for an object of this name. */
    public String message(String name) {
      boolean invalid = violations.get(0).status() == 422;
      return DenialText.write(invalid ? kind() : object.resource(), name, violations);
    }

    private String kind() {
      return object instanceof Claim ? LimitRange.CLAIM : LimitRange.POD;
    }
  }
}
