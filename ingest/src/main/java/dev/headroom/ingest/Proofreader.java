package dev.headroom.ingest;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds likely typos. */
final class Proofreader {
  Proofreader(BiConsumer<Node, String> remarks) {}

  void read(@Nullable Kind kind, String title, Node object) {}
}
