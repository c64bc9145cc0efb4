package dev.headroom.cli;

import dev.headroom.history.History;
import dev.headroom.ingest.FileHistory;
import dev.headroom.schemas.FactFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the histories that need no server. */
final class Sources {
  private Sources() {}

  static History files(List<String> paths, String cluster) {
    try (ReadingProgress progress = new ReadingProgress()) {
      return FileHistory.open(
          paths, cluster, Terminal::warn, progress, (name, in, sink) -> FactFile.read(in, name, sink));
    }
  }
}
