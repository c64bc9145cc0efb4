package dev.headroom.ingest.files;

import dev.headroom.history.Contents;
import dev.headroom.history.Coverage;
import dev.headroom.history.CoverageBuilder;
import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.RecordingClock;
import dev.headroom.history.Times;
import dev.headroom.ingest.files.Evidence.ExportReader;
import dev.headroom.ingest.kinds.KindCatalog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** History read from files, with no server: parsed on every core, and sorted on disk if need be. */
public final class FileHistory implements History {
  /** Facts may weigh one part in so many of the heap, since the answer needs room too. */
  private static final int HEAP_PARTS = 4;

  private static final int MOST_THREADS = 8;

  private final List<Sorter> sorters;
  private final Map<NamespaceId, List<Iterable<Fact>>> runs = new HashMap<>();
  private final Set<NamespaceId> refusing;
  private final List<NamespaceId> namespaces;
  private final Coverage coverage;
  private final long clock;

  private FileHistory(List<Sorter> sorters, Set<NamespaceId> refusing, RecordingClock times) {
    this.refusing = refusing;
    this.sorters = sorters;
    sorters.forEach(sorter -> times.addAll(sorter.times));
    this.clock = times.now();
    List<Coverage> covered = new ArrayList<>();
    Set<NamespaceId> ahead = new HashSet<>();
    for (Sorter sorter : sorters) {
      sorter.runs.forEach((namespace, own) ->
          runs.computeIfAbsent(namespace, unused -> new ArrayList<>()).addAll(own));
      covered.add(sorter.covered.build());
      ahead.addAll(sorter.ahead);
    }
    namespaces =
        runs.keySet().stream().filter(each -> !each.isClusterWide()).sorted().toList();
    CoverageBuilder counted = new CoverageBuilder(clock);
    ahead.forEach(namespace ->
        Merge.forEach(runs.getOrDefault(namespace, List.of()), Long.MAX_VALUE, counted::add));
    covered.add(counted.build());
    coverage = Coverage.union(covered);
  }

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
      @Nullable ExportReader exports) {
    return open(paths, cluster, KindCatalog.SHIPPED, warnings, progress, exports);
  }

  public static History open(
      List<String> paths,
      String cluster,
      KindCatalog kinds,
      Consumer<String> warnings,
      Progress progress,
      @Nullable ExportReader exports) {
    Runtime runtime = Runtime.getRuntime();
    return open(
        paths,
        new Loader(cluster, kinds, exports, warnings, progress),
        Math.min(MOST_THREADS, runtime.availableProcessors()),
        runtime.maxMemory() / HEAP_PARTS);
  }

  static History open(List<String> paths, Loader loader, int threads, long weightInMemory) {
    long clock = Times.micros(Instant.now());
    Set<NamespaceId> refusing = ConcurrentHashMap.newKeySet();
    List<Sorter> sorters = Stream.generate(
            () -> new Sorter(weightInMemory / threads, refusing, clock))
        .limit(threads)
        .toList();
    try {
      loader.load(paths, sorters);
      Workers.run(sorters, sorters, (sorter, unused) -> sorter.finish());
      return new FileHistory(sorters, refusing, new RecordingClock(clock));
    } catch (RuntimeException failure) {
      sorters.forEach(Sorter::close);
      throw failure;
    }
  }

  @Override
  public List<NamespaceId> namespaces() {
    return namespaces;
  }

  @Override
  public void forEach(NamespaceId namespace, long until, Consumer<Fact> action) {
    List<Iterable<Fact>> all = new ArrayList<>(runs.getOrDefault(namespace, List.of()));
    if (!namespace.isClusterWide()) {
      all.addAll(runs.getOrDefault(NamespaceId.clusterWide(namespace.cluster()), List.of()));
    }
    Merge.forEach(all, Math.min(until, clock + Coverage.TOLERANCE), action);
  }

  @Override
  public Contents contents(NamespaceId namespace) {
    return new Contents(Long.MAX_VALUE, refusing.contains(namespace));
  }

  @Override
  public Coverage coverage() {
    return coverage;
  }

  @Override
  public void close() {
    sorters.forEach(Sorter::close);
  }
}
