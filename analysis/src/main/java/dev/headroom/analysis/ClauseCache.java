package dev.headroom.analysis;

import dev.headroom.admission.DenialText;
import dev.headroom.admission.Violation.Denial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses a message once, although each retry names another object. */
final class ClauseCache {
  private static final int CAPACITY = 256;

  private final Map<String, List<Denial>> byText = new HashMap<>();

  List<Denial> of(String message) {
    if (byText.size() >= CAPACITY) {
      byText.clear();
    }
    String afterName = message.substring(message.indexOf("\" is ") + 1);
    return byText.computeIfAbsent(afterName, unused -> DenialText.clauses(message));
  }
}
