package dev.headroom.history;

import java.util.List;

/**
 * A question to history, answered one namespace at a time, so that namespaces can be read in
 * parallel, remembered, and held by different servers. A query, its parts and its answer are
 * records, and travel as JSON.
 *
 * @param <P> what one namespace contributes
 * @param <A> the answer
 */
public interface Query<P, A> {
  Scope scope();

  /** Whether a namespace with no {@linkplain Fact#isRefusal refusal} adds nothing to the answer. */
  default boolean concernsOnlyRefusals() {
    return false;
  }

  P about(NamespaceId namespace, History history);

  /** {@code parts} are in the order of their namespaces. */
  A combine(List<P> parts, Coverage coverage);

  /**
   * Until which {@link Coverage#now} a part holds, as long as its namespace gets no new fact. By
   * default a part is never reused.
   */
  default long freshUntil(P part) {
    return Long.MIN_VALUE;
  }
}
