package dev.headroom.server;
import dev.headroom.web.WebPages;
import  dev.headroom.alerts.Alerting;
import dev.headroom.alerts.Pulse;
import dev.headroom.analysis.DenialsQuery;
import dev.headroom.analysis.StormRules;
import dev.headroom.analysis.StormsQuery;
import dev.headroom.analysis.UsageQuery;
import dev.headroom.cluster.FeedHealth;
import dev.headroom.history.Answers;
import dev.headroom.history.Query;
import dev.headroom.history.Scope;
import dev.headroom.history.UnreachableException;
import dev.headroom.server.http.Address;
import dev.headroom.server.http.HttpServer;
import dev.headroom.server.http.Role;
import dev.headroom.server.metrics.Metrics;
import dev.headroom.server.query.Federation;
import dev.headroom.server.query.Patience;
import dev.headroom.streams.Broker;
import dev.headroom.streams.Pipeline;
import dev.headroom.streams.PipelineSettings;
import dev.headroom.streams.Publisher;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ForbiddenResponse;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The long-running process: starts its parts in order, and stops them in reverse. */
public final class Server implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);
  private static final String STARTING = "the server is starting";
  private static final Duration CATCHING_UP = Duration.ofSeconds(5);

  private final ServerSettings settings;
  private final Teardown edge = new Teardown();
  private final Teardown parts = new Teardown();
  // HTTP comes first, so that a taken port shows at once and probes are answered during the start.
  private final Late<Broker> broker = new Late<>(STARTING);
  private final Late<Publisher> publisher = new Late<>(STARTING);
  private final Late<Pipeline> pipeline = new Late<>(STARTING);
  private final Late<Answers> answers = new Late<>(STARTING);
  private final Late<Metrics> metrics = new Late<>(STARTING);

  public Server(ServerSettings settings) {
    this.settings = settings;
  }

  /** Returns once the server is ready. Close it afterwards, also if this fails. */
  public void start() {
    Feeds feeds = edge.add(new Feeds(settings.sources()));
    DataFolder data = parts.add(DataFolder.open(settings.data(), settings.cluster()));
    Intake intake = new Intake(publisher, new DiskReserve(settings.data(), settings.diskReserve()));
    IntakeRoutes intakeRoutes = new IntakeRoutes(intake, data.cluster());
    Federation federation = parts.add(federation());
    HttpServer http =
        edge.add(HttpServer.start(settings.access(), whenReady(), (config, throttled) -> {
          intakeRoutes.addTo(config.routes);
          addReadiness(config.routes);
          config.routes.get(
              "/metrics",
              context ->
                  context.contentType(Metrics.CONTENT_TYPE).result(metrics.get().scrape()));
          ServerSettings.Keeping keeping = settings.history();
      if (keeping != null) {
        federation.addTo(config.routes);
        WebPages.addTo(config.routes, throttled, keeping.storms());
      }
        }));

    startKafka(data, http.address());
    feeds.start(data.cluster(), data.positions(), intake);
    monitor(
        data,
        http.url(),
        () -> Stream.concat(feeds.health().stream(), Stream.of(intakeRoutes.health()))
            .toList());
    feeds.importFiles(data.cluster(), intake);
    feeds.awaitFirstReading();
    pipeline.ifStarted().ifPresent(started -> {
      awaitCaughtUp(started);
      edge.add(new Warmer(federation, started::lag));
    });
    answers.set(federation);
    LOG.info("Ready at {}, with data in {}.", http.url(), settings.data());
  }

  @Override
  public void close() {
    // What takes in facts and queries stops before the Kafka that it needs.
    edge.close();
    parts.close();
  }

  private void startKafka(DataFolder data, Address listening) {
    ServerSettings.Kafka kafka = settings.kafka();
    broker.set(parts.add(
        kafka == null
            ? Broker.embedded(data.broker())
            : Broker.external(kafka.address(), kafka.properties())));
    publisher.set(parts.add(new Publisher(broker.get())));
    ServerSettings.Keeping keeping = settings.history();
    if (keeping != null) {
      Address advertised = Objects.requireNonNullElse(keeping.advertised(), listening);
      pipeline.set(parts.add(Pipeline.start(
          broker.get(),
          new PipelineSettings(
              data.stores(),
              (kafka == null ? advertised : advertised.reachable()).toString(),
              keeping.retention(),
              keeping.storms(),
              keeping.blockedAfter()))));
    }
  }

  private void monitor(DataFolder data, URI url, Supplier<List<FeedHealth>> health) {
    Alerting alerting = parts.add(new Alerting(settings.alerts(), url.toString()));
    pipeline.ifStarted().ifPresent(started -> alerting.deliverFindings(broker.get(), started));
    alerting.watchSources(
        data.cluster(), () -> health.get().stream().map(Server::pulse).toList(), data.alerts());
    metrics.set(new Metrics(pipeline.ifStarted().orElse(null), health, alerting));
  }

  private static Pulse pulse(FeedHealth feed) {
    boolean expected = !feed.source().equals(WebhookHealth.SOURCE);
    return new Pulse(feed.source(), feed.lastActivity(), expected, feed.problem());
  }

  private void awaitCaughtUp(Pipeline started) {
    while (!Patience.until(Duration.ofSeconds(30), () -> started.problem().isEmpty())) {
      started.problem().ifPresent(problem -> LOG.info("Not ready yet: {}.", problem));
    }
    try {
      publisher.get().awaitVisible(CATCHING_UP);
    } catch (UnreachableException e) {
      LOG.info("Answering while still catching up.");
    }
  }

  private Federation federation() {
    List<Query<?, ?>> usual = List.of(
        new DenialsQuery(Scope.EVERYTHING, null),
        new StormsQuery(Scope.EVERYTHING, StormRules.DEFAULT),
        new UsageQuery(Scope.EVERYTHING));
    return new Federation(
        new PipelineShard(broker, pipeline),
        settings.sources().areLive(),
        usual,
        settings.access(),
        Clock.systemUTC());
  }

  private Answers whenReady() {
    return new Answers() {
      @Override
      public <P, A> A ask(Query<P, A> query) {
        if (settings.history() == null) {
          throw new ForbiddenResponse("this instance only ingests; ask one that keeps history");
        }
        return answers.get().ask(query);
      }
    };
  }

  private void addReadiness(RoutesConfig routes) {
    routes.get(
        "/readyz",
        context -> {
          boolean started = answers.ifStarted().isPresent();
          boolean ready =
              started && pipeline.ifStarted().flatMap(Pipeline::problem).isEmpty();
          if (!ready) {
            // No token guards this route, so the details are left to the log.
            throw new UnreachableException(started ? "history is being restored" : STARTING);
          }
          context.result("ok\n");
        },
        Role.ANYONE);
  }
}
