package dev.headroom.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.testkit.Api;
import dev.headroom.testkit.ControlPlane;
import dev.headroom.testkit.Finished;
import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Ports;
import dev.headroom.testkit.Program;
import dev.headroom.testkit.Project;
import dev.headroom.testkit.Reply;
import dev.headroom.testkit.Running;
import dev.headroom.testkit.ServerLog;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The chart, the image and the audit configuration, on a real API server. */
class HelmChartTest {
  private static final String CHART = "deploy/helm/headroom";
  private static final String STATEFUL_SET = "/apis/apps/v1/namespaces/ops/statefulsets/headroom";
  private static final String SECRET = "/api/v1/namespaces/ops/secrets/headroom";
  private static final String SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
  private static final String ADDRESS = "127.0.0.1:" + Ports.free();

  /** Stands for the root of the pod's file system, and for the control plane node's. */
  private static @TempDir Path root;

  private static Program helm;
  private static ControlPlane plane;
  private static Api api;

  @BeforeAll
  static void install() throws IOException {
    helm = Program.at(Needs.program("helm")).withEnv("HELM_CACHE_HOME", root + "/helm");
    plane = ControlPlane.with()
        .auditPolicy(Project.file("deploy/audit/policy.yaml"))
        .flags(
            "--audit-webhook-config-file=" + webhookFiles(),
            "--audit-webhook-batch-max-wait=1s",
            "--audit-webhook-truncate-enabled",
            "--audit-webhook-truncate-max-event-size=160000")
        .start();
    api = plane.api();
    helm = helm.withEnv("KUBECONFIG", plane.kubeconfig().toString())
        .withEnv("KUBECACHEDIR", root + "/kubectl");
    api.mustCreate("""
        {apiVersion: v1, kind: Namespace,
         metadata: {name: ops, labels: {pod-security.kubernetes.io/enforce: restricted}}}
        """);
    helm.run("install", "headroom", CHART, "-n", "ops", "--set=tls.secretName=tls")
        .succeeded();
  }

  @AfterAll
  static void stop() {
    if (plane != null) {
      plane.close();
    }
  }

  @Test
  void makesAPodThatTheRestrictedStandardAdmits() {
    Reply reply = api.dryRun("""
        {apiVersion: v1, kind: Pod, metadata: {namespace: ops, name: headroom-0}, spec: %s}
        """.formatted(podSpecWithItsClaim()));

    assertThat(reply.code()).as(reply.body()).isEqualTo(201);
  }

  /** Beyond the restricted standard, restricted-v2 wants the ids from the namespace's own range. */
  @ParameterizedTest
  @ValueSource(strings = {"--api-versions=security.openshift.io/v1", "--set=openShift=true"})
  void asksOpenShiftForNoUserOrGroup(String option) {
    JsonNode pod = rendered("StatefulSet", option).at("/spec/template/spec");

    assertThat(List.of("runAsUser", "runAsGroup", "fsGroup", "seLinuxOptions"))
        .allSatisfy(field -> assertThat(pod.findValues(field)).as(field).isEmpty());
    assertThat(pod.at("/securityContext/runAsNonRoot").asBoolean()).isTrue();
    assertThat(podSpec().at("/securityContext/fsGroup").asInt()).as("elsewhere").isEqualTo(65532);
  }

  @Test
  void grantsTheReviewsOnlyWhenTenantsAreLetIn() {
    String on = "--set=auth.kubernetes=true";

    assertThat(rendered("ClusterRole", "--set=replicas=1").toString())
        .doesNotContain("reviews", "create");
    assertThat(podSpec().toString()).doesNotContain("HEADROOM_AUTH");
    assertThat(rendered("ClusterRole", on).path("rules").valueStream().map(JsonNode::toString))
        .contains(
            "{\"apiGroups\":[\"authentication.k8s.io\"],\"resources\":[\"tokenreviews\"],\"verbs\":[\"create\"]}",
            "{\"apiGroups\":[\"authorization.k8s.io\"],\"resources\":[\"subjectaccessreviews\"],\"verbs\":[\"create\"]}");
    assertThat(rendered("StatefulSet", on).toString())
        .contains("{\"name\":\"HEADROOM_AUTH\",\"value\":\"kubernetes\"}");
  }

  @Test
  void keepsAPodThatRestoresInTheService() {
    String several = "--set=replicas=2,kafka.bootstrapServers=kafka:9092";

    assertThat(api.get("/api/v1/namespaces/ops/services/headroom")
            .succeeded()
            .at("/spec/publishNotReadyAddresses")
            .asBoolean(false))
        .isTrue();
    assertThat(rendered("Service", several).at("/spec/publishNotReadyAddresses").asBoolean())
        .as("a dead replica gets no requests")
        .isFalse();
    assertThat(rendered("StatefulSet", several)
            .findValue("readinessProbe")
            .at("/httpGet/path")
            .asString())
        .isEqualTo("/readyz/intake");
  }

  @Test
  void mountsAPrivateAuthorityWhereItsVariablePoints() {
    JsonNode pod = rendered(
            "StatefulSet", "--set=trustedCa.configMap=corporate,trustedCa.key=all.pem")
        .at("/spec/template/spec");

    JsonNode source = named(pod.path("volumes"), "ca").path("configMap");
    assertThat(source.path("name").asString()).isEqualTo("corporate");
    assertThat(source.at("/items/0/key").asString()).isEqualTo("all.pem");
    assertThat(
            named(pod.at("/containers/0/env"), "HEADROOM_CA_CERT").path("value").asString())
        .isEqualTo(
            named(pod.at("/containers/0/volumeMounts"), "ca").path("mountPath").asString() + "/"
                + source.at("/items/0/path").asString());
  }

  @Test
  void keepsItsThreeDistinctTokensOverAnUpgradeToSeveralReplicas() {
    JsonNode before = api.get(SECRET).succeeded().path("data");

    helm.run(
            "upgrade",
            "headroom",
            CHART,
            "-n",
            "ops",
            "--set=replicas=2,kafka.bootstrapServers=kafka:9092")
        .succeeded();
    JsonNode after = api.get(SECRET).succeeded().path("data");
    helm.run("rollback", "headroom", "-n", "ops").succeeded();

    assertThat(Set.copyOf(before.values())).hasSize(3);
    assertThat(after).isEqualTo(before);
  }

  @Test
  void refusesValuesThatCannotWork() {
    assertThat(helm.run("template", CHART, "--set=replicas=2").err())
        .contains("set kafka.bootstrapServers");
    assertThat(helm.run("template", CHART, "--set=retension=7d").err()).contains("retension");
  }

  @Test
  void passesItsAlertValuesOnAndTakesSlacksUrlFromASecret() {
    String rendered = helm.run(
            "template",
            CHART,
            "--set=alerts.labels={team,owner=example.com/owner},alerts.exclude={ci-*}",
            "--set=alerts.selector=tier!=dev,slack.secretName=chat",
            "--set-literal=alerts.runbookUrl=https://wiki.example/{alert}")
        .succeeded();

    assertThat(rendered.replaceAll("\\s+", " "))
        .contains(
            "HEADROOM_ALERT_LABEL value: \"team,owner=example.com/owner\"",
            "HEADROOM_ALERT_EXCLUDE value: \"ci-*\"",
            "HEADROOM_ALERT_SELECTOR value: \"tier!=dev\"",
            "HEADROOM_RUNBOOK_URL value: \"https://wiki.example/{alert}\"",
            "HEADROOM_SLACK valueFrom: {secretKeyRef: {name: \"chat\", key: \"url\"}}");
  }

  @Test
  void passesCheckUnderAQuotaThatDemandsRequestsAndLimits() {
    String manifests = helm.run("template", "headroom", CHART, "-n", "ops").succeeded() + """
        ---
        {apiVersion: v1, kind: ResourceQuota, metadata: {namespace: ops, name: compute},
         spec: {hard: {requests.cpu: 1, requests.memory: 2Gi, limits.cpu: 2, limits.memory: 2Gi}}}
        """;

    JsonNode report = Program.headroom()
        .runWithInput(manifests, "check", "-f", "-", "-o", "json")
        .json();

    assertThat(report.path("items").findValuesAsString("kind")).contains("StatefulSet");
    assertThat(report.at("/quotas/0/used/requests.memory").asString()).isEqualTo("1Gi");
  }

  @Test
  void theImageServesWithTheChartsOptionsItsServiceAccountAndTheAuditWebhook(@TempDir Path folder)
      throws IOException {
    Image image = Image.unpackInto(folder);
    api.createNamespace("shop");
    api.mustCreate("""
        {apiVersion: v1, kind: LimitRange, metadata: {namespace: shop, name: small},
         spec: {limits: [{type: Container, max: {cpu: 1}}]}}
        """);
    try (Running serve = asInThePod(image).start()) {
      serve.await(() -> fetch("/readyz").exitCode() == 0);

      Reply refused = api.create("""
          {apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: large},
           spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 2}}}]}}
          """);

      assertThat(refused.code()).isEqualTo(403);
      serve.await(() -> fetch("/metrics").out().contains("reason=\"limit-max\""));
      assertThat(ServerLog.withoutMissedHeartbeats(serve.err() + serve.out()))
          .doesNotContain("forbidden", "secret-", "ERROR");
      assertThat(Path.of(root + "/data/headroom/kafka")).isNotEmptyDirectory();
    }
    // In the sandbox the user owns every file; in a pod it owns none, and on OpenShift it is any
    // user.
    try (Stream<Path> files = Files.walk(image.root())) {
      assertThat(files.skip(1))
          .allSatisfy(file -> assertThat(Files.getPosixFilePermissions(file))
              .contains(PosixFilePermission.OTHERS_READ));
    }
  }

  private static Program asInThePod(Image image) throws IOException {
    // What the kubelet adds to each container.
    Path account = Files.createDirectories(Path.of(root + SERVICE_ACCOUNT));
    Files.writeString(
        account.resolve("token"),
        plane
            .kubectl()
            .run("create", "token", "headroom", "-n", "ops")
            .succeeded()
            .strip());
    Files.copy(plane.certificate(), account.resolve("ca.crt"));
    JsonNode container = podSpec().at("/containers/0");
    container
        .withArray("/volumeMounts")
        .addObject()
        .put("mountPath", SERVICE_ACCOUNT)
        .put("readOnly", true);
    return image.run(
        container,
        root,
        Map.of(
            "KUBERNETES_SERVICE_HOST",
            "127.0.0.1",
            "KUBERNETES_SERVICE_PORT",
            "" + URI.create(plane.url()).getPort(),
            "HEADROOM_LISTEN",
            ADDRESS));
  }

  /** The object of this kind that the chart renders first. */
  private static JsonNode rendered(String kind, String... options) {
    String yaml = helm.withArguments("template", "headroom", CHART).run(options).succeeded();
    return YAMLMapper.shared()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(yaml)
        .readAll()
        .stream()
        .filter(object -> object.path("kind").asString().equals(kind))
        .findFirst()
        .orElseThrow();
  }

  private static JsonNode named(JsonNode list, String name) {
    return list.valueStream()
        .filter(each -> each.path("name").asString().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Finished fetch(String path) {
    return Program.at(Needs.program("curl"))
        .run(
            "--fail",
            "--noproxy",
            "*",
            "--cacert",
            root + "/headroom-ca.crt",
            "-H",
            "Authorization: Bearer secret-for-reading",
            "https://" + ADDRESS + path);
  }

  private static JsonNode podSpec() {
    return api.get(STATEFUL_SET).succeeded().at("/spec/template/spec");
  }

  /** The StatefulSet controller adds the claim's volume. */
  private static JsonNode podSpecWithItsClaim() {
    JsonNode spec = podSpec();
    spec.withArray("/volumes")
        .addObject()
        .put("name", "data")
        .putObject("persistentVolumeClaim")
        .put("claimName", "data-headroom-0");
    return spec;
  }

  /** Writes the Secrets as the pod would see them, and what docs/install.md puts on the node. */
  private static Path webhookFiles() throws IOException {
    Path tls = Files.createDirectories(root.resolve("etc/headroom/tls"));
    Path tokens = Files.createDirectories(root.resolve("etc/headroom/tokens"));
    Program.at(Needs.program("openssl"))
        .in(tls)
        .run(
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-keyout",
            "tls.key",
            "-out",
            "tls.crt",
            "-subj",
            "/CN=headroom",
            "-addext",
            "subjectAltName=IP:127.0.0.1")
        .succeeded();
    Files.writeString(tokens.resolve("read"), "secret-for-reading");
    Files.writeString(tokens.resolve("ingest"), "secret-for-ingesting");
    Files.copy(tls.resolve("tls.crt"), root.resolve("headroom-ca.crt"));
    Files.copy(tokens.resolve("ingest"), root.resolve("headroom-ingest-token"));
    String shipped = Files.readString(Project.file("deploy/audit/webhook.yaml"));
    return Files.writeString(
        root.resolve("webhook.yaml"), shipped.replace("10.96.0.42:8642", ADDRESS));
  }
}
