package dev.headroom.server;

import dev.headroom.cluster.FeedHealth;
import dev.headroom.history.BadInputException;
import dev.headroom.history.Fact;
import dev.headroom.history.FactBatcher;
import dev.headroom.ingest.files.Evidence;
import dev.headroom.ingest.files.ReadCounts;
import dev.headroom.ingest.kinds.KindCatalog;
import dev.headroom.schemas.FactFile;
import dev.headroom.server.http.Bodies;
import dev.headroom.server.http.JsonBodies;
import dev.headroom.server.http.Role;
import dev.headroom.server.http.Slots;
import dev.headroom.streams.OverloadedException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.TooManyRequestsResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The audit webhook, and the route that {@code headroom import} sends to. */
final class IntakeRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(IntakeRoutes.class);
  private static final int BODY_LIMIT = 64 * Bodies.MEBIBYTE;
  private static final int MOST_FACTS = 100_000;
  private static final String NAME = "the request";

  record Receipt(
      long entries, long facts, long skipped, @Nullable String firstProblem) {}

  private final Intake intake;
  private final String cluster;
  private final Evidence evidence;
  private final WebhookHealth health = new WebhookHealth();
  // Apart, so that a long import never makes the API server wait.
  private final Slots webhookSlots = new Slots(8, "audit batches");
  private final Slots importSlots = new Slots(4, "import batches");

  IntakeRoutes(Intake intake, String cluster, KindCatalog kinds) {
    this.intake = intake;
    this.cluster = cluster;
    this.evidence = new Evidence(cluster, kinds, null, LOG::warn);
  }

  void addTo(RoutesConfig routes) {
    routes.post(
        "/audit", context -> reply(context, webhookSlots, () -> audit(context)), Role.INGESTER);
    routes.post(
        "/import",
        context -> reply(context, importSlots, () -> importFacts(context)),
        Role.INGESTER);
    routes.get(
        "/import", context -> JsonBodies.write(context, Map.of("cluster", cluster)), Role.INGESTER);
  }

  FeedHealth health() {
    return health.now();
  }

  private Receipt audit(Context context) {
    FactBatcher facts = new FactBatcher(FactBatcher.INTAKE_WEIGHT, intake::store);
    try (InputStream body = Bodies.open(context, BODY_LIMIT)) {
      ReadCounts counts = evidence.read(NAME, body, boundedBy(facts));
      intake.store(facts.takeRest());
      health.received(facts.count(), counts);
      return new Receipt(
          counts.read(),
          facts.count(),
          counts.skipped(),
          counts.skipped() == 0 ? null : counts.firstProblem());
    } catch (IOException e) {
      throw new BadInputException("the request cannot be read: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      health.refused(e);
      throw e;
    }
  }

  private Receipt importFacts(Context context) {
    FactBatcher facts = new FactBatcher(FactBatcher.INTAKE_WEIGHT, intake::store);
    FactFile.read(Bodies.open(context, BODY_LIMIT), NAME, boundedBy(facts));
    intake.storeVisibly(facts.takeRest());
    return new Receipt(facts.count(), facts.count(), 0, null);
  }

  private static Consumer<Fact> boundedBy(FactBatcher facts) {
    return fact -> {
      if (facts.count() == MOST_FACTS) {
        throw new ContentTooLargeResponse(
            "the request holds over " + MOST_FACTS + " facts; send a file with `headroom import`");
      }
      facts.accept(fact);
    };
  }

  private static void reply(Context context, Slots slots, Supplier<Receipt> work) {
    try {
      JsonBodies.write(context, slots.within(work));
    } catch (OverloadedException e) {
      throw new TooManyRequestsResponse(String.valueOf(e.getMessage()));
    }
  }
}
