package dev.headroom.benchmarks;

import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A result, and the wall-clock time that it took. */
record Timed<T>(T result, double seconds) {
  static <T> Timed<T> once(Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    return new Timed<>(result, (System.nanoTime() - start) / 1e9);
  }

  static <T> Timed<T> median(int runs, Supplier<T> work) {
    return median(Stream.generate(() -> once(work)).limit(runs).toList());
  }

  static <T> Timed<T> median(List<Timed<T>> runs) {
    return runs.stream()
        .sorted(Comparator.comparingDouble(Timed::seconds))
        .toList()
        .get(runs.size() / 2);
  }
}
