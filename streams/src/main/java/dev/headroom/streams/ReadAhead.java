package dev.headroom.streams;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a long scan on a thread of its own, so that another core can fold what it has read. */
final class ReadAhead<T> {
  /** Waking a thread can cost as much as reading a hundred facts. */
  static final int BATCH = 2048;

  private static final int BATCHES_AHEAD = 2;

  /** A batch that is not full is the last. */
  private final BlockingQueue<List<T>> ready = new ArrayBlockingQueue<>(BATCHES_AHEAD);

  private List<T> batch = new ArrayList<>(BATCH);

  private @Nullable Throwable failure;

  private ReadAhead() {}

  /**
   * As {@code scan.accept(action)}. A failure of either ends both, and is thrown as it is. The scan
   * is over when this returns, so its store may then close.
   */
  static <T> void run(Consumer<Consumer<T>> scan, Consumer<T> action) {
    ReadAhead<T> ahead = new ReadAhead<>();
    CompletableFuture<Void> ended = new CompletableFuture<>();
    Thread scanner = new Thread(() -> ahead.produce(scan, ended), "headroom-scan");
    scanner.setDaemon(true);
    scanner.start();
    try {
      ahead.consume(action);
    } catch (InterruptedException e) {
      throw interrupted();
    } finally {
      scanner.interrupt();
      ended.join();
    }
    if (ahead.failure instanceof Error error) {
      throw error;
    }
    if (ahead.failure instanceof RuntimeException own) {
      throw own;
    }
  }

  private void consume(Consumer<T> action) throws InterruptedException {
    List<T> next;
    do {
      next = ready.take();
      next.forEach(action);
    } while (next.size() == BATCH);
  }

  private void produce(Consumer<Consumer<T>> scan, CompletableFuture<Void> ended) {
    try {
      scanInBatches(scan);
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    } finally {
      ended.complete(null);
    }
  }

  private void scanInBatches(Consumer<Consumer<T>> scan) {
    try {
      scan.accept(item -> {
        batch.add(item);
        if (batch.size() == BATCH) {
          handOver();
        }
      });
    } finally {
      handOver();
    }
  }

  private void handOver() {
    try {
      ready.put(batch);
      batch = new ArrayList<>(BATCH);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("the scan was given up");
  }
}
