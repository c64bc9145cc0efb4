package dev.headroom.api;

import dev.headroom.history.Query;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The queries that a server answers. */
public final class QueryCatalog {
  private static final List<QueryType> ALL =
      Stream.<Class<? extends Query<?, ?>>>of().map(QueryType::of).toList();

  private QueryCatalog() {}

  public static List<QueryType> all() {
    return ALL;
  }

  public static Optional<QueryType> named(String name) {
    return ALL.stream().filter(type -> type.name().equals(name)).findFirst();
  }
}
