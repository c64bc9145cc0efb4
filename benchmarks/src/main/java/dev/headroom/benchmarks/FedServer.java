package dev.headroom.benchmarks;

import static dev.headroom.benchmarks.Agreement.requireAgreement;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.admission.Quantity;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A server with a {@link GeneratedCluster}'s history up to the present, sent to its webhook. */
final class FedServer implements AutoCloseable {
  static final int WEBHOOK_BATCH = 400;
  private static final Duration BETWEEN_VISITS = Duration.ofMillis(50);

  private final Served server;
  private final GeneratedCluster cluster;
  private final int teams;
  private final List<String> unsent = new ArrayList<>();

  FedServer(Workspace workspace, String name, GeneratedCluster.Shape shape, Duration age) {
    server = new Served(workspace.path(name));
    teams = shape.teams();
    Instant now = Instant.now();
    cluster = new GeneratedCluster(shape, 1, now.minus(age), entry -> {
      unsent.add(entry);
      if (unsent.size() == WEBHOOK_BATCH) {
        send();
      }
    });
    try {
      cluster.runUntil(now);
      awaitVisible();
      server.awaitIdle();
    } catch (RuntimeException | AssertionError failure) {
      server.close();
      throw failure;
    }
  }

  static byte[] batchOf(List<String> entries) {
    return ("{\"kind\":\"EventList\",\"apiVersion\":\"audit.k8s.io/v1\",\"items\":["
            + String.join(",", entries) + "]}")
        .getBytes(UTF_8);
  }

  Served server() {
    return server;
  }

  long runningPods() {
    return cluster.runningPods();
  }

  /** Twenty times a second, a pod comes and goes in one of the teams' namespaces. */
  <T> T whileFactsArrive(Supplier<T> work) {
    AtomicBoolean over = new AtomicBoolean();
    Random random = new Random(1);
    CompletableFuture<Void> feeding = CompletableFuture.runAsync(() -> {
      while (!over.get()) {
        cluster.visit("team-" + random.nextInt(teams), Instant.now());
        send();
        LockSupport.parkNanos(BETWEEN_VISITS.toNanos());
      }
    });
    try {
      return work.get();
    } finally {
      over.set(true);
      feeding.join();
    }
  }

  /** Fails unless the server's usage and denials are the cluster's own. */
  void requireRightAnswers() {
    awaitVisible();
    Map<String, Quantity> usage = server
        .items("usage")
        .valueStream()
        .collect(Collectors.toMap(
            item -> item.path("namespace").asString(),
            item -> Quantity.parse(item.path("used").path("requests.cpu").asString())));
    requireAgreement("The generated and served usage", cluster.usage(), usage);
    requireAgreement(
        "The generated and served denials",
        cluster.denials(),
        DuckDb.byNamespace(server.items("denials").valueStream()));
  }

  @Override
  public void close() {
    server.close();
  }

  private void send() {
    if (!unsent.isEmpty()) {
      server.postAudit(batchOf(unsent));
      unsent.clear();
    }
  }

  private void awaitVisible() {
    send();
    server.awaitVisible();
  }
}
