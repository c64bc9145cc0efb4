package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.headroom.testkit.ControlPlane;
import dev.headroom.testkit.Kubelet;
import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Program;
import dev.headroom.testkit.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Stages incidents on a real control plane, runs each fix as printed, and sees the pod get in. */
class PrintedFixesTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** GKE's rule for the critical priority classes. */
  private static final String LIMITED_SCOPES = """
      apiVersion: apiserver.config.k8s.io/v1
      kind: AdmissionConfiguration
      plugins:
      - name: ResourceQuota
        configuration:
          apiVersion: apiserver.config.k8s.io/v1
          kind: ResourceQuotaConfiguration
          limitedResources:
          - resource: pods
            matchScopes: [{scopeName: PriorityClass, operator: In, values: [system-node-critical]}]
      """;

  private static ControlPlane plane;
  private static Kubelet kubelet;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    Path config = Files.writeString(folder.resolve("admission.yaml"), LIMITED_SCOPES);
    plane = ControlPlane.with()
        .controllers()
        .auditLog("RequestResponse")
        .flags("--admission-control-config-file=" + config)
        .start();
    kubelet = new Kubelet(plane.api()).runInBackground();
  }

  @AfterAll
  static void stop() {
    if (plane != null) {
      try (ControlPlane started = plane) {
        kubelet.close();
      }
    }
  }

  @TestFactory
  Stream<DynamicTest> eachPrintedFixGetsThePodAdmitted() {
    List<Incident> incidents = new StagedIncidents(plane.api(), kubelet).all();
    Map<String, JsonNode> groups = await()
        .atMost(PATIENCE)
        .until(
            PrintedFixesTest::denials,
            found ->
                incidents.stream().allMatch(incident -> remedy(incident, found).has("commands")));
    Map<Incident, Running> scripts = new HashMap<>();
    incidents.forEach(incident -> scripts.put(incident, run(remedy(incident, groups))));
    return incidents.stream()
        .map(incident -> DynamicTest.dynamicTest(incident.namespace(), () -> {
          try (Running script = scripts.get(incident)) {
            assertThat(groups.get(incident.namespace()).path("cause").asString())
                .contains(incident.cause());
            assertThat(remedy(incident, groups).path("proved").asBoolean()).isTrue();
            script.finish().succeeded();
            await().atMost(PATIENCE).until(incident.mended()::getAsBoolean);
          }
        }));
  }

  private static Map<String, JsonNode> denials() {
    Map<String, JsonNode> byNamespace = new HashMap<>();
    Program.headroom()
        .run("denials", "*", "--from", plane.auditLog().toString(), "-o", "json")
        .json()
        .path("items")
        .forEach(group -> {
          // Concurrent creates can lose a race for the quota's status on the way to their denial.
          if (!group.path("reason").asString().equals("quota-conflict")) {
            byNamespace.putIfAbsent(group.path("namespace").asString(), group);
          }
        });
    return byNamespace;
  }

  private static JsonNode remedy(Incident incident, Map<String, JsonNode> groups) {
    return groups
        .getOrDefault(incident.namespace(), MissingNode.getInstance())
        .path("remedies")
        .path(incident.remedy());
  }

  private static Running run(JsonNode remedy) {
    List<String> commands =
        remedy.path("commands").valueStream().map(JsonNode::asString).toList();
    assertThat(commands).as(remedy.toString()).isNotEmpty();
    return Program.at(Needs.program("sh"))
        .withEnv(
            "PATH",
            Needs.kubeBinary("kubectl").getParent() + File.pathSeparator + System.getenv("PATH"))
        .withEnv("KUBECONFIG", plane.kubeconfig().toString())
        .withEnv(
            "KUBECACHEDIR", plane.auditLog().resolveSibling("kubectl-cache").toString())
        .start("-ec", String.join("\n", commands));
  }
}
