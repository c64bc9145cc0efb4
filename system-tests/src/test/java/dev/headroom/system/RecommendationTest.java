package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.headroom.testkit.Api;
import dev.headroom.testkit.ControlPlane;
import dev.headroom.testkit.Kubelet;
import dev.headroom.testkit.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Takes {@code recommend}'s output from a run with denials to the cluster, and runs that again. */
class RecommendationTest {
  private static final String TIGHT = """
      {apiVersion: v1, kind: ResourceQuota, metadata: {name: budget, namespace: shop},
       spec: {hard: {requests.cpu: 1500m, requests.memory: 8Gi}}}
      """;
  private static final String WORKLOADS = """
      {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop},
       spec: {replicas: 5, selector: {matchLabels: {app: web}},
              template: {metadata: {labels: {app: web}}, spec: {containers: [
                {name: main, image: web, resources: {requests: {cpu: 500m, memory: 256Mi}}}]}}}}
      ---
      {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop},
       spec: {replicas: 2, selector: {matchLabels: {app: db}},
              template: {metadata: {labels: {app: db}}, spec: {containers: [
                {name: main, image: db, resources: {requests: {cpu: 2, memory: 1Gi}}}]}}}}
      ---
      {apiVersion: batch/v1, kind: Job, metadata: {name: report, namespace: shop},
       spec: {parallelism: 2, completions: 2,
              template: {spec: {restartPolicy: Never, containers: [{name: main, image: report}]}}}}
      """;
  private static final String PODS = "/api/v1/namespaces/shop/pods";

  @Test
  @SuppressWarnings("try") // The kubelet works in the background.
  void nothingIsDeniedUnderTheRecommendedPolicies(@TempDir Path folder) throws IOException {
    try (ControlPlane plane =
            ControlPlane.with().controllers().auditLog("RequestResponse").start();
        Kubelet kubelet = new Kubelet(plane.api()).runInBackground()) {
      Api api = plane.api();
      api.createNamespace("shop");
      api.mustCreate(TIGHT);
      api.awaitQuotas("shop");
      List<JsonNode> workloads = api.mustCreate(WORKLOADS);
      Path log = plane.auditLog();
      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(() -> assertThat(String.join("\n", denials(log)))
              .contains("replicaset-controller", "statefulset-controller", "job-controller"));

      Program.headroom()
          .run(
              "recommend",
              "--from",
              log.toString(),
              "--margin",
              "0",
              "--out-dir",
              folder.toString())
          .succeeded();
      workloads.forEach(workload ->
          api.delete(Api.pathOf(workload) + "?propagationPolicy=Background").succeeded());
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> api.get(PODS).succeeded().path("items").isEmpty());
      plane.kubectl().run("apply", "-f", folder.resolve("shop.yaml").toString()).succeeded();
      api.awaitQuotas("shop");
      int deniedBefore = denials(log).size();
      api.mustCreate(WORKLOADS);

      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> api.get(PODS).succeeded().path("items").size() == 9
              || denials(log).size() > deniedBefore);
      assertThat(denials(log)).hasSize(deniedBefore);
      assertThat(Files.readString(folder.resolve("shop.yaml")))
          .contains("name: budget", "kind: LimitRange");
    }
  }

  private static List<String> denials(Path log) throws IOException {
    return Files.readAllLines(log).stream()
        .filter(line -> line.contains("\"code\":403") && line.contains("quota: "))
        .toList();
  }
}
