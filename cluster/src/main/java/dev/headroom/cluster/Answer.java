package dev.headroom.cluster;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** An API server's answer whose body is still to be read. Reading it closes it. */
record Answer(ResponseStream stream, boolean gzipped) {
  private static final int LONGEST_REFUSAL = 1 << 20;

  /** Null if it has more than so many bytes, as sent or unzipped. */
  byte @Nullable [] body(int mostBytes, Duration patience)
      throws IOException, InterruptedException, TimeoutException {
    try (stream) {
      byte[] body = stream.upTo(mostBytes + 1, patience);
      if (gzipped && body.length <= mostBytes) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(body))) {
          body = in.readNBytes(mostBytes + 1);
        }
      }
      return body.length > mostBytes ? null : body;
    }
  }

  /** The words of a refusal; none if they cannot be read, since its status says enough. */
  byte[] refusal() throws InterruptedException {
    try {
      return Objects.requireNonNullElse(
          body(LONGEST_REFUSAL, Connection.CONNECT_TIME), new byte[0]);
    } catch (IOException | TimeoutException unreadable) {
      return new byte[0];
    }
  }
}
