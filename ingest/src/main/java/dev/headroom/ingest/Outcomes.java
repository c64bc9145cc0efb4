package dev.headroom.ingest;

import dev.headroom.admission.DenialText;
import dev.headroom.history.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts errors into denials and fixed categories. An error's own text can quote a secret. */
final class Outcomes {
  /** Each category by a phrase that gives it away; the first that matches counts. */
  private static final List<Map.Entry<String, String>> CATEGORIES = List.of(
      Map.entry("violates PodSecurity", "Pod Security"),
      Map.entry("security context constraint", "security context constraint"),
      Map.entry("admission webhook", "webhook"),
      Map.entry("failed calling webhook", "webhook unreachable"),
      Map.entry("ValidatingAdmissionPolicy", "admission policy"),
      Map.entry("cannot create resource", "RBAC"),
      Map.entry("service account", "missing service account"),
      Map.entry("no PriorityClass with name", "missing PriorityClass"),
      Map.entry("pod rejected: RuntimeClass", "missing RuntimeClass"),
      Map.entry("because it is being terminated", "namespace terminating"),
      Map.entry("already exists", "name taken"),
      Map.entry(" is invalid", "invalid object"));

  private Outcomes() {}

  static Optional<Outcome> denial(String message) {
    return DenialText.recognised(message).map(Outcome.Denied::new);
  }

  static Outcome failure(int status, String message) {
    for (Map.Entry<String, String> category : CATEGORIES) {
      if (message.contains(category.getKey())) {
        return new Outcome.Failed(status, category.getValue());
      }
    }
    return new Outcome.Failed(
        status,
        switch (status) {
          case 401 -> "not authenticated";
          case 404 -> "not found";
          case 429 -> "too many requests";
          default -> status >= 500 ? "server error" : "other";
        });
  }
}
