package dev.headroom.server.http;

import dev.headroom.history.BadInputException;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Opens request bodies within the stated limits. */
public final class Bodies {
  public static final int MEBIBYTE = 1 << 20;

  private static final int BUFFER = 1 << 16;

  private Bodies() {}

  /** The body, unzipped if it is gzip. The limit holds both as sent and after unzipping. */
  public static InputStream open(Context context, int limit) {
    if (context.req().getContentLengthLong() > limit) {
      throw tooLarge("the request", limit);
    }
    try {
      InputStream sent = limited(context.bodyInputStream(), limit, "the request");
      if (!isGzip(sent)) {
        return sent;
      }
      InputStream unzipped =
          limited(new GZIPInputStream(sent, BUFFER), limit, "the unzipped request");
      if (isGzip(unzipped)) {
        throw new BadInputException("the request is gzipped twice; send it gzipped once");
      }
      return unzipped;
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private static InputStream limited(InputStream in, int limit, String what) {
    return new BufferedInputStream(new Limited(in, limit, what), BUFFER);
  }

  /** By content, as CloudWatch sends gzip with no Content-Encoding. */
  private static boolean isGzip(InputStream in) throws IOException {
    in.mark(2);
    int magic = in.read() | (in.read() << 8);
    in.reset();
    return magic == GZIPInputStream.GZIP_MAGIC;
  }

  private static ContentTooLargeResponse tooLarge(String what, int limit) {
    return new ContentTooLargeResponse(
        what + " is larger than " + limit / MEBIBYTE + " MiB; send it in smaller parts");
  }

  private static BadInputException damaged(IOException cause) {
    return new BadInputException(
        "the request is cut short or is damaged gzip; send it again", cause);
  }

  /** Fails unchecked, so that no reader takes half a request for a torn file and carries on. */
  private static final class Limited extends InputStream {
    private final InputStream in;
    private final int limit;
    private final String what;
    private long total;

    Limited(InputStream in, int limit, String what) {
      this.in = in;
      this.limit = limit;
      this.what = what;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      try {
        int count = in.read(into, offset, length);
        total += Math.max(count, 0);
        if (total > limit) {
          throw tooLarge(what, limit);
        }
        return count;
      } catch (IOException e) {
        throw damaged(e);
      }
    }

    /** GZIPInputStream looks for a further member only while its source has bytes available. */
    @Override
    public int available() {
      return in instanceof GZIPInputStream ? 0 : 1;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
