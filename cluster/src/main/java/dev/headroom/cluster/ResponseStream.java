package dev.headroom.cluster;

import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A response body as it arrives. It reads ahead while the taker is busy, so that a slow sink gets
 * larger batches, and stops reading when enough is waiting.
 */
final class ResponseStream implements AutoCloseable {
  private static final int READ_AHEAD_BYTES = 4 << 20;

  private ByteArrayOutputStream waiting = new ByteArrayOutputStream();
  private @Nullable AsyncBody body;
  private boolean paused;
  private boolean ended;
  private @Nullable Throwable failure;
  private volatile long lastHeard = System.nanoTime();

  void readFrom(AsyncBody source) {
    body = source;
    var unused = source.done().whenComplete((nothing, cause) -> end(cause));
    source.consume();
  }

  void add(List<ByteBuffer> buffers, AsyncBody source) {
    if (append(buffers)) {
      source.consume();
    }
  }

  /** The bytes that have arrived, which may be none; null once the server has ended the body. */
  byte @Nullable [] take(Duration patience) throws IOException, InterruptedException {
    byte[] bytes;
    boolean resume;
    synchronized (this) {
      long deadline = System.nanoTime() + patience.toNanos();
      while (waiting.size() == 0 && !ended && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
      if (waiting.size() == 0 && failure != null) {
        throw new IOException(failure);
      }
      if (waiting.size() == 0 && ended) {
        return null;
      }
      bytes = waiting.toByteArray();
      waiting = new ByteArrayOutputStream();
      resume = paused;
      paused = false;
    }
    if (resume && body != null) {
      lastHeard = System.nanoTime();
      body.consume();
    }
    return bytes;
  }

  /**
   * Reads to the body's end, or until it has at least so many bytes.
   *
   * @throws TimeoutException at a pause of this length
   */
  byte[] upTo(int length, Duration patience)
      throws IOException, InterruptedException, TimeoutException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    while (all.size() < length) {
      byte[] more = take(patience);
      if (more == null) {
        break;
      }
      if (more.length == 0) {
        throw new TimeoutException();
      }
      all.writeBytes(more);
    }
    return all.toByteArray();
  }

  Duration silence() {
    return Duration.ofNanos(System.nanoTime() - lastHeard);
  }

  @Override
  public void close() {
    if (body != null) {
      body.cancel();
    }
  }

  private synchronized boolean append(List<ByteBuffer> buffers) {
    for (ByteBuffer buffer : buffers) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.get(bytes);
      waiting.writeBytes(bytes);
    }
    lastHeard = System.nanoTime();
    notifyAll();
    paused = waiting.size() >= READ_AHEAD_BYTES;
    return !paused;
  }

  private synchronized void end(@Nullable Throwable cause) {
    ended = true;
    failure = cause;
    notifyAll();
  }
}
