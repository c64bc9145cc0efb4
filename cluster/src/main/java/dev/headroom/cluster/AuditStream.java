package dev.headroom.cluster;

import dev.headroom.history.Fact;
import dev.headroom.history.FactBatcher;
import dev.headroom.history.Weight;
import dev.headroom.ingest.files.Evidence;
import dev.headroom.ingest.kinds.KindCatalog;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes audit entries in any envelope from a pipe, as they arrive. A slow sink slows the pipe. */
public final class AuditStream implements Feed {
  private static final Logger LOG = LoggerFactory.getLogger(AuditStream.class);
  private static final String NAME = "standard input";
  private static final String EMPTY_POLL = "[]\r\n";
  private static final int READ_AHEAD_WEIGHT = 2 * (int) FactBatcher.INTAKE_WEIGHT;

  private final BlockingQueue<Fact> waiting = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(READ_AHEAD_WEIGHT);
  private final Worker worker;
  private final Thread reader;
  private volatile @Nullable String ending;

  private AuditStream(
      InputStream in, String cluster, KindCatalog kinds, Consumer<List<Fact>> sink) {
    worker = new Worker("audit-stdin", sink, new Problems());
    reader = new Thread(
        () -> ending = read(in, new Evidence(cluster, kinds, null, LOG::warn)),
        "audit-stdin-reader");
  }

  public static Feed start(
      InputStream in, String cluster, KindCatalog kinds, Consumer<List<Fact>> sink) {
    AuditStream stream = new AuditStream(in, cluster, kinds, sink);
    stream.reader.setDaemon(true);
    stream.reader.start();
    stream.worker.caughtUp();
    stream.worker.start(stream::forward);
    return stream;
  }

  @Override
  public List<FeedHealth> health() {
    return List.of(worker.health());
  }

  @Override
  public void close() {
    reader.interrupt();
    worker.stopAndWait();
  }

  /** Returns why there is no more. */
  private String read(InputStream in, Evidence evidence) {
    try {
      evidence.read(NAME, noticingActivity(in), this::enqueue, why -> worker.skipped(1, why));
      return NAME + " has ended, so no more audit entries arrive; restart the command that fed it";
    } catch (IOException | RuntimeException e) {
      return Worker.describe(e);
    }
  }

  /** Most entries give no fact, yet they show that the source is alive. */
  private InputStream noticingActivity(InputStream source) {
    return new FilterInputStream(source) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        if (count > EMPTY_POLL.length()) {
          worker.deliver(List.of());
        }
        return count;
      }
    };
  }

  private void enqueue(Fact fact) {
    try {
      room.acquire(roomFor(fact));
      waiting.add(fact);
    } catch (InterruptedException closed) {
      throw new CancellationException();
    }
  }

  private static int roomFor(Fact fact) {
    return (int) Math.min(Weight.of(fact), READ_AHEAD_WEIGHT);
  }

  private void forward() throws InterruptedException {
    String ended = ending;
    Fact first = waiting.poll(100, TimeUnit.MILLISECONDS);
    if (first != null) {
      List<Fact> batch = new ArrayList<>(List.of(first));
      waiting.drainTo(batch);
      worker.insist(() -> worker.deliver(batch));
      room.release(batch.stream().mapToInt(AuditStream::roomFor).sum());
      worker.working();
    } else if (ended != null) {
      worker.failing(ended);
    }
  }
}
