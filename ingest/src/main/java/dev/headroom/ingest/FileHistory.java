package dev.headroom.ingest;

import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.MemoryHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** History read from files, with no server. */
public final class FileHistory {
  private FileHistory() {}

  /**
   * Reads files, folders and {@code -}.
   *
   * @param warnings hears of torn lines, and of files in a folder that are no evidence
   * @throws BadInputException if a path is unreadable or no evidence
   */
  public static History open(List<String> paths, String cluster, Consumer<String> warnings) {
    return open(paths, cluster, warnings, Progress.SILENT, null);
  }

  public static History open(
      List<String> paths,
      String cluster,
      Consumer<String> warnings,
      Progress progress,
      Evidence.@Nullable ExportReader exports) {
    List<Fact> facts = new ArrayList<>();
    Consumer<Fact> sink = facts::add;
    new Loader(cluster, exports, warnings, progress).load(paths, List.of(sink));
    return new MemoryHistory(facts);
  }
}
