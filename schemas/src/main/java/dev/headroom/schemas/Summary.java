package dev.headroom.schemas;

import dev.headroom.admission.Resources;
import dev.headroom.history.NamespaceId;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A namespace as its facts leave it.
 *
 * @param denials denied attempts by reason; no count ever falls
 * @param expiredDenials those of them that retention has dropped
 * @param prunedUntil how far retention had got
 */
public record Summary(
    NamespaceId namespace,
    List<QuotaUse> quotas,
    SortedMap<String, Long> denials,
    SortedMap<String, Long> expiredDenials,
    long prunedUntil) {
  /** Without a quota, {@code hard} is empty and {@code used} has every resource. */
  public record QuotaUse(@Nullable String quota, Resources hard, Resources used) {}

  public static Summary empty(NamespaceId namespace) {
    return new Summary(namespace, List.of(), new TreeMap<>(), new TreeMap<>(), 0);
  }

  /** {@code retained} counts the denied attempts that history has now. */
  public Summary updated(
      List<QuotaUse> newQuotas, Map<String, Long> retained, long newPrunedUntil) {
    SortedMap<String, Long> expired = new TreeMap<>(expiredDenials);
    if (newPrunedUntil != prunedUntil) {
      denials.forEach((reason, count) ->
          expired.merge(reason, Math.max(0, count - retained.getOrDefault(reason, 0L)), Math::max));
    }
    SortedMap<String, Long> counts = new TreeMap<>(denials);
    retained.forEach((reason, count) ->
        counts.merge(reason, count + expired.getOrDefault(reason, 0L), Math::max));
    return new Summary(namespace, newQuotas, counts, expired, newPrunedUntil);
  }
}
