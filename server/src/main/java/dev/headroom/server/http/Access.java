package dev.headroom.server.http;

import dev.headroom.history.BadInputException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens, and whom it lets in.
 *
 * @param externalUrl where people reach it, if through a proxy
 */
public record Access(
    Address listen,
    Tokens tokens,
    @Nullable Tls tls,
    @Nullable URI externalUrl) {
  public Access {
    if (tokens.isEmpty() && !listen.isLoopback()) {
      throw new BadInputException("listening on " + listen + " needs a token: set HEADROOM_TOKEN"
          + " for reading and HEADROOM_INGEST_TOKEN for ingesting, or listen on 127.0.0.1");
    }
  }

  public String scheme() {
    return tls == null ? "http" : "https";
  }
}
