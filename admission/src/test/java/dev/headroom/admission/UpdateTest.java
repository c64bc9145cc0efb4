package dev.headroom.admission;

import static dev.headroom.admission.Examples.answer;
import static dev.headroom.admission.Examples.bounds;
import static dev.headroom.admission.Examples.pod;
import static dev.headroom.admission.Examples.quota;
import static dev.headroom.admission.Examples.stored;
import static dev.headroom.admission.Examples.under;
import static dev.headroom.admission.Examples.used;
import static dev.headroom.admission.Examples.withDeadline;
import static dev.headroom.admission.Examples.withPodLevel;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateTest {
  private static final Pod BURSTABLE = pod("cpu=1,memory=1Gi", "cpu=2,memory=2Gi");

  @Test
  void asksTheQuotaOnlyForTheGrowthOfAResize() {
    Verdict verdict = under(quota("requests.cpu=4"))
        .update(pod("cpu=1", ""), pod("cpu=24", ""), used("requests.cpu=1"));

    assertThat(answer(verdict))
        .isEqualTo("pods \"x\" is forbidden: exceeded quota: compute, requested: requests.cpu=23,"
            + " used: requests.cpu=1, limited: requests.cpu=4");
  }

  @Test
  void letsAPodShrinkUnderAnOverdrawnQuota() {
    Verdict verdict =
        under(quota("cpu=1")).update(pod("cpu=4", ""), pod("cpu=3", ""), used("cpu=4"));

    assertThat(answer(verdict)).isEqualTo("admitted");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      cpu=2,memory=2Gi                     | cpu=2,memory=2Gi | spec: Invalid value: "Burstable": Pod QOS Class may not change as a result of resizing
      cpu=1,memory=1Gi                     | memory=2Gi       | spec.containers[0].resources.limits: Forbidden: resource limits cannot be removed
      cpu=1,ephemeral-storage=1,memory=1Gi | cpu=2,memory=2Gi | spec: Forbidden: only cpu and memory resources are mutable
      """)
  void refusesAResizeThatChangesTooMuch(String requests, String limits, String problem) {
    assertThat(answer(under().update(BURSTABLE, pod(requests, limits), used(""))))
        .isEqualTo("Pod \"x\" is invalid: " + problem);
  }

  @Test
  void refusesToResizeAPodWithPodLevelResources() {
    Pod before = stored(withPodLevel(BURSTABLE, "", "cpu=4"));

    assertThat(answer(under().update(before, before, used(""))))
        .isEqualTo(
            "Pod \"x\" is invalid: []: Forbidden: pods with pod-level resources cannot be resized");
  }

  @Test
  void chargesAPodInFullToTheScopeThatItEntersWithoutAskingLimitRanges() {
    Admission admission =
        under(quota("cpu=500m", "Terminating"), bounds("Container", "", "cpu=1", ""));

    assertThat(answer(admission.update(BURSTABLE, withDeadline(BURSTABLE), used(""))))
        .endsWith("exceeded quota: compute, requested: cpu=1, used: cpu=0, limited: cpu=500m");
  }

  @Test
  void keepsAClaimsClassAsItGrows() {
    String key = "gold.storageclass.storage.k8s.io/requests.storage";

    Verdict verdict = under(quota(key + "=5Gi"))
        .update(
            Claim.of(Quantity.parse("4Gi"), "gold"),
            Claim.of(Quantity.parse("6Gi"), null),
            used(key + "=4Gi"));

    assertThat(answer(verdict)).contains("requested: " + key + "=2Gi, used");
  }
}
