package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.testkit.Finished;
import dev.headroom.testkit.Program;
import org.junit.jupiter.api.Test;

class CheckCommandTest {
  private static final String POLICIES = """
      apiVersion: v1
      kind: ResourceQuota
      metadata: {name: compute}
      spec: {hard: {requests.cpu: 2}}
      ---
      """;
  private static final String DEPLOYMENT = """
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: %d
        template:
          spec:
            containers:
              - name: app
                resources:
                  requests: {cpu: %s, memory: %s}
      """;

  @Test
  void showsARefusalWithItsArithmeticAndExitsOne() {
    Finished run = check(POLICIES + DEPLOYMENT.formatted(5, "600m", "1Gi"));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out())
        .containsPattern("default +Deployment/web +refused +3 of 5 fit")
        .contains(
            "exceeded quota: compute, requested: requests.cpu=600m", "1 of 2 objects refused.")
        .containsPattern("compute +requests.cpu +1800m +2 +200m");
  }

  @Test
  void warnsOfALikelyTypoAndFailsOnlyIfAsked() {
    String manifests = POLICIES + DEPLOYMENT.formatted(1, "1", "512m");

    Finished run = check(manifests);

    assertThat(run.exitCode()).isZero();
    assertThat(run.err()).contains(":16: ", "512m", "512Mi");
    assertThat(check(manifests, "--fail-on-warnings").exitCode()).isEqualTo(1);
  }

  @Test
  void exitsTwoOnAValueThatIsNoQuantity() {
    Finished run = check(DEPLOYMENT.formatted(1, "1GB", "1Gi"));

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(":11: ", "\"1GB\" is not a quantity");
  }

  private static Finished check(String manifests, String... options) {
    return Program.headroom().withArguments("check", "-f", "-").runWithInput(manifests, options);
  }
}
