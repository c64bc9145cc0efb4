package dev.headroom.server.query;

import dev.headroom.history.Fact;
import dev.headroom.schemas.FactFile;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Streams facts as an Avro container file. */
final class FactDownload {
  private static final Logger LOG = LoggerFactory.getLogger(FactDownload.class);
  /** Jetty's code for dropping the connection. */
  private static final int ABORT = -1;

  private FactDownload() {}

  static void send(Context context, Consumer<Consumer<Fact>> source) throws IOException {
    context.contentType("application/avro");
    try {
      FactFile file = FactFile.writingTo(context.res().getOutputStream());
      // Commits the response as chunked, in which an early end cannot pass for the real one.
      context.res().flushBuffer();
      source.accept(file::append);
      file.close();
    } catch (RuntimeException e) {
      LOG.warn("An export was broken off: {}", e.getMessage());
      context.res().sendError(ABORT);
    }
  }
}
