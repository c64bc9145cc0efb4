package dev.headroom.server.http;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import java.net.URI;
import java.util.Objects;
import java.util.regex.Pattern;

/** Keeps other sites from using a browser to reach the server: by DNS rebinding, or with a form. */
final class OriginGuard implements Handler {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);
  private static final Pattern PORT = Pattern.compile(":\\d+$");

  private final Access access;
  private final boolean onLoopback;

  OriginGuard(Access access) {
    this.access = access;
    this.onLoopback = access.listen().isLoopback();
  }

  @Override
  public void handle(Context context) {
    String host = Objects.requireNonNullElse(context.host(), "");
    if (onLoopback && !isOwnName(PORT.matcher(host).replaceFirst(""))) {
      throw new ForbiddenResponse(
          "this Host is not the server's; behind a proxy, name it with --external-url");
    }
    String origin = context.header("Origin");
    if (origin != null && !isOwnOrigin(origin, host)) {
      throw new ForbiddenResponse("requests from another Origin are refused");
    }
  }

  private boolean isOwnName(String name) {
    URI external = access.externalUrl();
    return LOOPBACK.matcher(name).matches()
        || name.equalsIgnoreCase(access.listen().host())
        || (external != null && name.equalsIgnoreCase(external.getHost()));
  }

  private boolean isOwnOrigin(String origin, String host) {
    URI external = access.externalUrl();
    return origin.equalsIgnoreCase(access.scheme() + "://" + host)
        // A proxy in front may end TLS.
        || origin.equalsIgnoreCase("https://" + host)
        || (external != null
            && origin.equalsIgnoreCase(external.getScheme() + "://" + external.getAuthority()));
  }
}
