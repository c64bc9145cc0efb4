package dev.headroom.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.history.NamespaceId;
import dev.headroom.schemas.Finding;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingAlertsTest {
  private static final FindingAlerts ALERTS =
      new FindingAlerts(new Links("https://headroom.example/"));

  @Test
  void linksAStormToItsDenial() {
    Alert alert = ALERTS.of(finding(Finding.Kind.RETRY_STORM, false)).orElseThrow();

    assertThat(alert.severity()).isEqualTo(Alert.Severity.CRITICAL);
    assertThat(alert.summary())
        .isEqualTo("Workflow/a&b in ci is retrying denied requests, 90 a minute");
    assertThat(alert.link())
        .isEqualTo(
            "https://headroom.example/namespaces/ci/denials?workload=Workflow%2Fa%26b&cluster=eu");
  }

  @Test
  void neitherHistoryNorASingleDenialPages() {
    assertThat(ALERTS.of(finding(Finding.Kind.RETRY_STORM, true))).isEmpty();
    assertThat(ALERTS.of(finding(Finding.Kind.DENIAL, false))).isEmpty();
  }

  private static Finding finding(Finding.Kind kind, boolean historic) {
    return new Finding(
        "id",
        new NamespaceId("eu", "ci"),
        kind,
        "Workflow/a&b",
        true,
        historic,
        Instant.EPOCH,
        Instant.EPOCH,
        90,
        90,
        List.of("engine"),
        "cause",
        "fix");
  }
}
