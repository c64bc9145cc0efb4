package dev.headroom.server.http;

import dev.headroom.history.Answers;
import dev.headroom.history.BadInputException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.util.JavalinException;
import java.net.URI;
import java.util.function.BiConsumer;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * Routes behind the access checks. A route is for readers unless it names a {@link Role}; only
 * {@code /sign-in} and {@code /assets/} are open without one.
 */
public final class HttpServer implements AutoCloseable {
  /** For queries and forms, which may carry a policy for every namespace. */
  public static final int QUERY_LIMIT = 16 * Bodies.MEBIBYTE;

  private final Javalin javalin;
  private final Access access;

  private HttpServer(Javalin javalin, Access access) {
    this.javalin = javalin;
    this.access = access;
  }

  /** Offers the query routes over {@code answers}, and whatever {@code more} adds. */
  public static HttpServer start(
      Access access, Answers answers, BiConsumer<JavalinConfig, Answers> more) {
    Answers throttled = new ThrottledAnswers(answers);
    Javalin javalin = Javalin.create(config -> {
      config.startup.showJavalinBanner = false;
      config.startup.startupWatcherEnabled = false;
      config.http.maxRequestSize = QUERY_LIMIT;
      config.http.prefer405over404 = true;
      config.http.compressionStrategy = CompressionStrategy.NONE;
      config.jetty.addConnector((server, http) -> connector(server, http, access));
      guard(config.routes, access);
      Errors.addTo(config.routes);
      new QueryRoutes(throttled).addTo(config.routes);
      more.accept(config, throttled);
    });
    try {
      return new HttpServer(javalin.start(), access);
    } catch (JavalinException e) {
      throw new BadInputException(
          "cannot listen on %s (%s); choose another address with --listen"
              .formatted(access.listen(), Errors.rootCause(e).getMessage()),
          e);
    }
  }

  /** With the port that was chosen, if the address left it open. */
  public Address address() {
    return new Address(access.listen().host(), javalin.port());
  }

  public URI url() {
    return URI.create(access.scheme() + "://" + address());
  }

  @Override
  public void close() {
    javalin.stop();
  }

  private static void guard(RoutesConfig routes, Access access) {
    SignIn signIn = new SignIn(access);
    routes.before(context -> context.header("X-Content-Type-Options", "nosniff"));
    routes.before(new OriginGuard(access));
    routes.beforeMatched(new TokenGuard(access.tokens(), signIn));
    routes.post(SignIn.PATH, signIn::submit, Role.ANYONE);
    routes.get("/livez", context -> context.result("ok\n"), Role.ANYONE);
  }

  private static Connector connector(Server server, HttpConfiguration http, Access access) {
    Tls tls = access.tls();
    SslContextFactory.Server encryption = null;
    if (tls != null) {
      encryption = new SslContextFactory.Server();
      encryption.setSslContext(tls.identity());
      // Probes come to the pod's address, which no certificate names.
      http.addCustomizer(new SecureRequestCustomizer(false));
    }
    ServerConnector connector =
        new ServerConnector(server, encryption, new HttpConnectionFactory(http));
    connector.setHost(access.listen().host());
    connector.setPort(access.listen().port());
    return connector;
  }
}
