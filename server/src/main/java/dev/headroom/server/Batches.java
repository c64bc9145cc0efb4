package dev.headroom.server;

import dev.headroom.history.Fact;
import dev.headroom.history.FactBatcher;
import dev.headroom.history.UnreachableException;
import dev.headroom.history.Weight;
import dev.headroom.ingest.files.Evidence;
import dev.headroom.ingest.kinds.KindCatalog;
import dev.headroom.schemas.FactFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Sends the facts of files on, in a few bounded batches at a time. */
public final class Batches implements AutoCloseable {
  private static final long BATCH_WEIGHT = 12 * Weight.MEBIBYTE;
  private static final int IN_FLIGHT = 3;

  private final Consumer<List<Fact>> destination;
  private final ExecutorService senders = Executors.newFixedThreadPool(IN_FLIGHT);
  private final Deque<Future<?>> sending = new ArrayDeque<>();
  private final FactBatcher batcher = new FactBatcher(BATCH_WEIGHT, this::send);

  public Batches(Consumer<List<Fact>> destination) {
    this.destination = destination;
  }

  /** Reads files, waits until the destination has all their facts, and tells how many those were. */
  public long sendAll(
      List<String> paths, String cluster, KindCatalog kinds, Consumer<String> warnings) {
    new Evidence(cluster, kinds, (name, in, sink) -> FactFile.read(in, name, sink))
        .read(paths, this::add, warnings);
    return finish();
  }

  private synchronized void add(Fact fact) {
    batcher.accept(fact);
  }

  private synchronized long finish() {
    List<Fact> rest = batcher.takeRest();
    if (!rest.isEmpty()) {
      send(rest);
    }
    awaitAllBut(0);
    return batcher.count();
  }

  @Override
  public void close() {
    senders.shutdownNow();
  }

  private void send(List<Fact> batch) {
    awaitAllBut(IN_FLIGHT - 1);
    sending.add(senders.submit(() -> destination.accept(batch)));
  }

  private void awaitAllBut(int count) {
    try {
      while (sending.size() > count) {
        // A failed batch stays at the head, so that every later call fails too.
        sending.element().get();
        sending.remove();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("the import was interrupted", e);
    }
  }
}
