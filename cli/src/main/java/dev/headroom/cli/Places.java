package dev.headroom.cli;

import java.util.List;
import java.util.function.Function;

/** Names a row's namespace, with its cluster only if the rows span several. */
final class Places {
  private Places() {}

  static <T> Function<T, String> of(
      List<T> rows, Function<T, String> cluster, Function<T, String> namespace) {
    boolean several = rows.stream().map(cluster).distinct().count() > 1;
    return several ? row -> cluster.apply(row) + "/" + namespace.apply(row) : namespace;
  }
}
