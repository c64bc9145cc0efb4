package dev.headroom.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.admission.Body;
import dev.headroom.admission.ClusterClass;
import dev.headroom.admission.Container;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Reason;
import dev.headroom.admission.Requirements;
import dev.headroom.admission.Resources;
import dev.headroom.admission.Service;
import dev.headroom.history.Namespace;
import dev.headroom.history.Template;
import dev.headroom.history.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class JsonTest {
  record Sample(Reason reason, Resources used, Instant at, Duration blocked, List<Body> bodies) {}

  @Test
  void writesValuesAsTheManualSays() {
    Sample sample = new Sample(
        Reason.QUOTA_MUST_SPECIFY,
        Resources.parse("memory=1.5Gi"),
        Instant.parse("2026-01-31T09:30:00.250Z"),
        Duration.ofMillis(90_500),
        List.of());

    assertThat(Json.MAPPER.writeValueAsString(sample))
        .isEqualTo("{\"reason\":\"quota-must-specify\",\"used\":{\"memory\":\"1536Mi\"},"
            + "\"at\":\"2026-01-31T09:30:00.250Z\",\"blocked\":90.5,\"bodies\":[]}");
  }

  @Test
  void readsBackEveryFamilyOfBody() {
    Requirements size = new Requirements(Resources.parse("cpu=1"), Resources.parse("cpu=2"));
    PodSpec spec = PodSpec.of(List.of(new Container("main", Container.Role.SIDECAR, size)));
    List<Body> bodies = List.of(
        Pod.of(spec),
        new Service(Service.Type.LOAD_BALANCER, 2, 1, false),
        Quota.of("compute", Resources.parse("pods=3")),
        new ClusterClass.Priority("high", 9, true),
        new Workload.ReplicaSet(new Template(spec, "a"), 3),
        new Namespace(new TreeMap<>(Map.of("team", "shop"))));
    Sample sample = new Sample(
        Reason.LIMIT_MAX, Resources.NONE, Instant.EPOCH, Duration.ofSeconds(100), bodies);

    assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(sample), Sample.class))
        .isEqualTo(sample);
  }
}
