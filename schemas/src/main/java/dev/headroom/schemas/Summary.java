package dev.headroom.schemas;

import dev.headroom.admission.Resources;
import dev.headroom.history.NamespaceId;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A namespace as its facts leave it.
 *
 * @param denials denied attempts in the retained history, by reason
 */
public record Summary(NamespaceId namespace, List<QuotaUse> quotas, SortedMap<String, Long> denials) {
  /** Without a quota, {@code hard} is empty and {@code used} has every resource. */
  public record QuotaUse(@Nullable String quota, Resources hard, Resources used) {}
}
