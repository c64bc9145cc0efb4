package dev.headroom.ingest;

import dev.headroom.history.NamespaceId;
import dev.headroom.history.Query;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The namespaces that a question is about, so that files need not be decoded in full.
 *
 * @param namespace null for any
 * @param onlyRefusing whether those without a {@linkplain Fact#isRefusal refusal} are of no interest
 */
public record Interest(@Nullable String namespace, boolean onlyRefusing) {
  public static final Interest EVERYTHING = new Interest(null, false);

  public static Interest of(Query<?, ?> query) {
    return new Interest(query.scope().namespace(), query.concernsOnlyRefusals());
  }

  boolean isNarrow() {
    return namespace != null || onlyRefusing;
  }

  boolean includes(NamespaceId id, Set<NamespaceId> refusing) {
    return (namespace == null || namespace.equals(id.name()))
        && (!onlyRefusing || refusing.contains(id));
  }
}
