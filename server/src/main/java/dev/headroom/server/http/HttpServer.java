package dev.headroom.server.http;

import dev.headroom.history.Answers;
import dev.headroom.history.BadInputException;
import dev.headroom.web.Account;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.util.JavalinException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Routes behind the access checks. A route is for readers unless it names a {@link Role}; only
 * {@code /sign-in} and {@code /assets/} are open without one.
 */
public final class HttpServer implements AutoCloseable {
  /** For queries and forms, which may carry a policy for every namespace. */
  public static final int QUERY_LIMIT = 16 * Bodies.MEBIBYTE;

  /** An audit batch has megabytes, which Jetty would read eight kilobytes at a time. */
  private static final int INPUT_BUFFER_BYTES = 1 << 16;

  private final Javalin javalin;
  private final Access access;

  private HttpServer(Javalin javalin, Access access) {
    this.javalin = javalin;
    this.access = access;
  }

  /** For a server whose readers all see the same. */
  public static HttpServer start(
      Access access, Answers answers, BiConsumer<JavalinConfig, Function<Context, Answers>> more) {
    return start(access, null, asker -> answers, more);
  }

  /** Offers the query routes, and whatever {@code more} adds, over each request's own answers. */
  public static HttpServer start(
      Access access,
      @Nullable Tenants tenants,
      Function<Asker, Answers> answers,
      BiConsumer<JavalinConfig, Function<Context, Answers>> more) {
    Slots replays = ThrottledAnswers.slots();
    Function<Context, Answers> throttled =
        context -> new ThrottledAnswers(answers.apply(Asker.of(context)), replays);
    Javalin javalin = Javalin.create(config -> {
      config.startup.showJavalinBanner = false;
      config.startup.startupWatcherEnabled = false;
      config.http.maxRequestSize = QUERY_LIMIT;
      config.http.prefer405over404 = true;
      config.http.compressionStrategy = CompressionStrategy.NONE;
      config.jetty.addConnector((server, http) -> connector(server, http, access));
      SignIn signIn = new SignIn(access, tenants);
      guard(config.routes, access, signIn);
      finishPages(config, access, signIn);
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

  /** Such as {@code GET /api/v1/usage}. */
  public List<String> routes() {
    return javalin.unsafe.internalRouter.allHttpHandlers().stream()
        .map(handler -> handler.endpoint)
        .filter(endpoint -> endpoint.method.isHttpMethod())
        .map(endpoint -> endpoint.method.name() + " " + endpoint.path)
        .toList();
  }

  @Override
  public void close() {
    javalin.stop();
  }

  private static void guard(RoutesConfig routes, Access access, SignIn signIn) {
    routes.before(context -> context.header("X-Content-Type-Options", "nosniff"));
    routes.before(new OriginGuard(access));
    routes.beforeMatched(new TokenGuard(access, signIn));
    routes.post(SignIn.PATH, signIn::submit, Role.ANYONE);
    routes.get(SignIn.OUT_PATH, signIn::signOut, Role.ANYONE);
    routes.post(SignIn.OUT_PATH, signIn::signOut, Role.ANYONE);
    routes.get("/livez", context -> context.result("ok\n"), Role.ANYONE);
  }

  /** Adds what the pages cannot know: who looks at them, and where they are mounted. */
  private static void finishPages(JavalinConfig config, Access access, SignIn signIn) {
    PathPrefix prefix = new PathPrefix(access.prefix());
    if (!access.prefix().isEmpty()) {
      prefix.addTo(config);
    }
    config.routes.before(
        context -> context.attribute(Account.CLUSTER_TOKENS, access.clusterAuth() != null));
    config.routes.after(context -> {
      if (String.valueOf(context.res().getContentType()).startsWith("text/html")) {
        String page = Objects.requireNonNullElse(context.result(), "");
        context.result(prefix.applyTo(signIn.accountOf(context).shownOn(page)));
      }
    });
  }

  private static Connector connector(Server server, HttpConfiguration http, Access access) {
    http.setInputBufferSize(INPUT_BUFFER_BYTES);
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
