package dev.headroom.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ControlPlaneTest {
  @Test
  void runsAJobToItsEndAndAuditsIt() {
    try (ControlPlane plane =
            ControlPlane.with().controllers().auditLog("Metadata").start();
        Kubelet kubelet = new Kubelet(plane.api())) {
      Api api = plane.api();
      kubelet.runInBackground();
      api.mustCreate("""
          {apiVersion: v1, kind: ResourceQuota, metadata: {name: few, namespace: default},
           spec: {hard: {pods: "1"}}}
          """);
      api.awaitQuotas("default");

      String job = Api.pathOf(api.mustCreate("""
          apiVersion: batch/v1
          kind: Job
          metadata: {name: once, namespace: default}
          spec:
            template:
              metadata: {labels: {runs: "0"}}
              spec: {restartPolicy: Never, containers: [{name: app, image: example.com/app}]}
          """).get(0));

      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> api.get(job).json().at("/status/succeeded").asInt(0) == 1);
      assertThat(plane.auditLog()).content().contains("job-controller", "system:node:node-1");
    }
  }
}
