package dev.headroom.api;

import dev.headroom.history.Query;
import java.util.Locale;
import tools.jackson.databind.JavaType;

/** One kind of query as the HTTP API offers it, at {@code /api/v1/NAME}. */
public record QueryType(
    String name, Class<? extends Query<?, ?>> queryClass, JavaType part, JavaType answer) {
  /** {@code DenialsQuery} is offered as {@code denials}. */
  public static QueryType of(Class<? extends Query<?, ?>> queryClass) {
    JavaType[] parameters = Json.MAPPER.constructType(queryClass).findTypeParameters(Query.class);
    String name = queryClass
        .getSimpleName()
        .replaceFirst("Query$", "")
        .replaceAll("(?<=.)(?=[A-Z])", "-")
        .toLowerCase(Locale.ROOT);
    return new QueryType(name, queryClass, parameters[0], parameters[1]);
  }

  @SuppressWarnings("unchecked") // A query's class is a class of queries.
  public static QueryType of(Query<?, ?> query) {
    return of((Class<? extends Query<?, ?>>) query.getClass());
  }
}
