package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.headroom.testkit.Api;
import dev.headroom.testkit.ControlPlane;
import dev.headroom.testkit.ServerLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The main job, end to end: a real control plane, watched, with its audit log followed. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LiveClusterTest {
  private static final String SECRET = "planted-8d03b6";
  private static final String QUOTA = """
      {apiVersion: v1, kind: ResourceQuota, metadata: {name: compute, namespace: shop},
       spec: {hard: {requests.cpu: "%s", pods: "10"}}}
      """;
  /** The secret is wherever people put one: in a variable, a command, an argument and a probe. */
  private static final String POD_SPEC = """
      {containers: [{name: storefront, image: app, resources: {requests: {cpu: 400m}},
        env: [{name: PASSWORD, value: %1$s}], command: [run, %1$s], args: [%1$s],
        livenessProbe: {exec: {command: [check, %1$s]}}}]}
      """.formatted(SECRET);

  @TempDir
  static Path folder;

  private static ControlPlane cluster;
  private static Api api;
  private static Instance server;

  @BeforeAll
  static void start() {
    cluster = ControlPlane.with().controllers().auditLog("RequestResponse").start();
    api = cluster.api();
    api.createNamespace("shop");
    api.mustCreate(QUOTA.formatted("1"));
    server = new Instance(
            folder.resolve("data"),
            "--kubeconfig=" + cluster.kubeconfig(),
            "--audit-log=" + cluster.auditLog())
        .start()
        .awaitReady();
    api.awaitQuotas("shop");
  }

  @AfterAll
  static void stop() {
    Stream.ofNullable(server).forEach(Instance::close);
    Stream.ofNullable(cluster).forEach(ControlPlane::close);
  }

  @Order(1)
  @Test
  void showsADeploymentThatOutgrowsItsQuota() {
    long created = System.nanoTime();
    api.mustCreate("""
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop},
         spec: {replicas: 3, selector: {matchLabels: {app: web}},
                template: {metadata: {labels: {app: web}}, spec: %s}}}
        """.formatted(POD_SPEC));

    eventually(() -> assertThat(items("denials"))
        .extracting(
            item -> item.path("workload").asString() + " " + item.path("reason").asString())
        .contains("Deployment/web quota-exceeded"));
    System.out.printf("in denials %.1f s after the create%n", (System.nanoTime() - created) / 1e9);
    awaitUsageOfTheQuotaItself("800m");
  }

  @Order(2)
  @Test
  void simulatesFromTheHistoryThatWentThroughKafka() throws IOException {
    Path larger = Files.writeString(folder.resolve("larger.yaml"), QUOTA.formatted("2"));

    JsonNode simulation =
        server.client().run("simulate", "-f", larger.toString(), "-o", "json").json();

    assertThat(simulation.at("/workloads/0/workload").asString()).isEqualTo("Deployment/web");
    assertThat(simulation.at("/workloads/0/before/runningAtEnd").asInt()).isEqualTo(2);
    assertThat(simulation.at("/workloads/0/after/runningAtEnd").asInt()).isEqualTo(3);
    assertThat(simulation.at("/fidelity/agreed").asInt())
        .isPositive()
        .isEqualTo(simulation.at("/fidelity/checked").asInt());
  }

  @Order(3)
  @Test
  void showsAClientWithoutBackoffAsTheOnlyStorm() {
    hammer(70);

    awaitOneStormOf(70);
  }

  @Order(4)
  @Test
  void missesNothingAcrossAnApiServerRestart() {
    cluster.restartApiServer();
    api.patch("/apis/apps/v1/namespaces/shop/deployments/web", "{spec: {replicas: 2}}")
        .succeeded();
    api.mustCreate("""
        {apiVersion: v1, kind: Pod, metadata: {name: small, namespace: shop},
         spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 100m}}}]}}
        """);
    hammer(10);

    awaitUsageOfTheQuotaItself("900m");
    eventually(() -> assertThat(items("denials"))
        .filteredOn(item -> item.path("workload").asString().equals("Pod/task-*"))
        .extracting(item -> item.path("attempts").asInt())
        .containsExactly(80));
  }

  @Order(5)
  @Test
  void storesNoVariableOrCommandAndLogsNoCredential() throws Exception {
    // The API server's refusal of this pod quotes the secret.
    String invalid = POD_SPEC.replace("name: PASSWORD", "name: '" + SECRET + "='");
    assertThat(api.create(pod(invalid)).message()).contains(SECRET);
    api.createNamespace("last");
    eventually(
        () -> assertThat(server.get("/api/v1/usage?namespace=last").succeeded().path("items"))
            .isNotEmpty());

    server.process().stop();
    StoredBytes stored = StoredBytes.in(folder.resolve("data"));

    assertThat(Files.readString(cluster.auditLog())).contains(SECRET);
    assertThat(stored.holding("storefront")).contains("topics", "stores");
    assertThat(stored.holding(SECRET)).isEmpty();
    assertThat(stored.holding(cluster.token())).isEmpty();
    assertThat(ServerLog.withoutMissedHeartbeats(server.log()))
        .doesNotContain(SECRET, cluster.token(), "ERROR");
  }

  private static void hammer(int attempts) {
    Api client = api.actingAs("runner", "runner/1");
    IntStream.range(0, attempts)
        .forEach(i -> assertThat(client.create(pod(POD_SPEC)).code()).isEqualTo(403));
  }

  private static String pod(String spec) {
    return "{apiVersion: v1, kind: Pod, metadata: {generateName: task-, namespace: shop}, spec: "
        + spec + "}";
  }

  private static void awaitOneStormOf(int attempts) {
    eventually(() -> assertThat(items("storms"))
        .extracting(storm -> storm.path("kind").asString() + " " + storm.path("users") + " "
            + storm.path("attempts"))
        .containsExactly("retry [\"runner\"] " + attempts));
  }

  private static void awaitUsageOfTheQuotaItself(String cpu) {
    eventually(() -> {
      JsonNode used =
          api.get("/api/v1/namespaces/shop/resourcequotas/compute").succeeded().at("/status/used");
      assertThat(used.path("requests.cpu").asString()).isEqualTo(cpu);
      assertThat(items("usage")).extracting(quota -> quota.path("used")).containsExactly(used);
      assertThat(items("usage")).extracting(quota -> quota.path("reported")).containsExactly(used);
    });
  }

  private static JsonNode items(String query) {
    return server.get("/api/v1/" + query + "?namespace=shop").succeeded().path("items");
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(Duration.ofMinutes(2)).untilAsserted(assertion);
  }
}
