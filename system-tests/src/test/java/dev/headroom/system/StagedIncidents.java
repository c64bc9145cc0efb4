package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.headroom.testkit.Api;
import dev.headroom.testkit.Kubelet;
import dev.headroom.testkit.Reply;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Well-known quota incidents, each brought to the point of its denial. */
final class StagedIncidents {
  private static final String COMPUTE =
      "{requests.cpu: 1, requests.memory: 1000Mi, limits.cpu: 1, limits.memory: 1000Mi}";
  private static final String WORKFLOW =
      "containers: [%s, %s]".formatted(container("wait", "", ""), container("main", "50m", "50m"));
  private static final String TENANT = "initContainers: [%s], containers: [%s]"
      .formatted(container("rewrite-hosts", "", ""), container("db", "500m", ""));

  private final Api api;
  private final Kubelet kubelet;

  StagedIncidents(Api api, Kubelet kubelet) {
    this.api = api;
    this.kubelet = kubelet;
  }

  List<Incident> all() {
    return List.of(
        refusedPod("workflow-unstated", "wait", WORKFLOW, quota(COMPUTE)),
        refusedPod(
            "workflow-inflated",
            "defaults add the rest",
            WORKFLOW,
            quota(COMPUTE),
            range("default: {cpu: 1, memory: 200Mi}")),
        refusedPod("tenant-unstated", "rewrite-hosts", TENANT, quota("{cpu: 2, memory: 5Gi}")),
        refusedPod(
            "tenant-low-default",
            "the default of LimitRange bounds",
            TENANT,
            quota("{cpu: 2}"),
            range("default: {cpu: 100m}, min: {cpu: 10m}")),
        refusedPod(
            "pipeline",
            "step-clone",
            "containers: [%s]".formatted(container("step-clone", "0", "")),
            range("min: {cpu: 10m}, max: {cpu: 6}")),
        refusedPod(
            "critical",
            "system-node-critical",
            "priorityClassName: system-node-critical, " + WORKFLOW),
        operator("operator-patched", 0),
        operator("operator-defaulted", 1),
        refusedResize("resize-range", "LimitRange bounds", "64", 1, range("max: {cpu: 32}")),
        refusedResize("resize-quota", "can never fit", "24", 0, quota("{requests.cpu: 20}")),
        infeasibleResize("resize-node"),
        rollout("surge-raised", 0),
        rollout("surge-dropped", 1),
        claims("claims"),
        staleStatus("stale"));
  }

  private Incident refusedPod(String namespace, String cause, String spec, String... policies) {
    prepare(namespace, policies);
    String pod = object("v1", "Pod", namespace, "app", "{" + spec + "}");
    return refused(namespace, cause, 0, () -> api.create(pod).ok());
  }

  private static Incident refused(
      String namespace, String cause, int remedy, BooleanSupplier request) {
    assertThat(request.getAsBoolean())
        .as(namespace + " is admitted before its fix")
        .isFalse();
    return new Incident(namespace, cause, remedy, request);
  }

  private Incident operator(String namespace, int remedy) {
    prepare(namespace, quota(COMPUTE));
    String containers =
        container("kube-rbac-proxy", "", "") + ", " + container("manager", "100m", "100m");
    api.mustCreate(workload("Deployment", namespace, 2, containers, ""));
    return new Incident(namespace, "kube-rbac-proxy", remedy, () -> running(namespace) == 2);
  }

  private Incident refusedResize(
      String namespace, String cause, String cpu, int remedy, String policy) {
    prepare(namespace, policy);
    String path = Api.pathOf(runningPod(namespace));
    return refused(namespace, cause, remedy, () -> resize(path, cpu).ok());
  }

  private Incident infeasibleResize(String namespace) {
    prepare(namespace);
    JsonNode pod = runningPod(namespace);
    String path = Api.pathOf(pod);
    resize(path, "16").succeeded();
    kubelet.refuseResize(
        pod, "Node didn't have enough capacity: cpu, requested: 16000, capacity: 8000");
    return refused(
        namespace,
        "node is too small",
        0,
        () -> api.get(path)
            .json()
            .at("/spec/containers/0/resources/requests/cpu")
            .asString()
            .equals("1"));
  }

  private Incident rollout(String namespace, int remedy) {
    prepare(namespace, quota("{requests.cpu: 600m}"));
    JsonNode web = api.mustCreate(
            workload("Deployment", namespace, 1, container("web", "500m", ""), ""))
        .get(0);
    awaitRunning(namespace);
    api.patch(
            Api.pathOf(web), "{spec: {template: {spec: {containers: [{name: web, image: next}]}}}}")
        .succeeded();
    return refused(
        namespace,
        "surge",
        remedy,
        () -> pods(namespace)
            .anyMatch(pod -> pod.at("/spec/containers/0/image").asString().equals("next")));
  }

  private Incident claims(String namespace) {
    prepare(namespace, quota("{requests.storage: 15Gi}"));
    String claim = """
        , volumeClaimTemplates: [{metadata: {name: data},
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}]""";
    api.mustCreate(workload("StatefulSet", namespace, 3, container("db", "10m", ""), claim));
    return new Incident(
        namespace, "StatefulSet/app holding 10Gi", 0, () -> running(namespace) == 3);
  }

  /** A create that fails on its name has been charged by then, and nothing gives that back. */
  private Incident staleStatus(String namespace) {
    prepare(namespace, quota("{services: 2}"));
    String spec = "{clusterIP: None}";
    api.mustCreate(object("v1", "Service", namespace, "first", spec));
    assertThat(api.create(object("v1", "Service", namespace, "first", spec)).code())
        .isEqualTo(409);
    return refused(
        namespace,
        "stale",
        0,
        () -> api.create(object("v1", "Service", namespace, "second", spec)).ok());
  }

  private void prepare(String namespace, String... policies) {
    api.createNamespace(namespace);
    Stream.of(policies).forEach(policy -> api.mustCreate(policy.formatted(namespace)));
    api.awaitQuotas(namespace);
  }

  private JsonNode runningPod(String namespace) {
    String spec = "{containers: [" + container("main", "1", "1") + "]}";
    JsonNode pod = api.mustCreate(object("v1", "Pod", namespace, "app", spec)).get(0);
    awaitRunning(namespace);
    return pod;
  }

  private void awaitRunning(String namespace) {
    await().atMost(Duration.ofMinutes(2)).until(() -> running(namespace) == 1);
  }

  private Reply resize(String path, String cpu) {
    return api.patch(
        path + "/resize", "{spec: {containers: [" + container("main", cpu, cpu) + "]}}");
  }

  private long running(String namespace) {
    return pods(namespace)
        .filter(pod -> pod.at("/status/phase").asString().equals("Running"))
        .count();
  }

  private Stream<JsonNode> pods(String namespace) {
    return api.get("/api/v1/namespaces/" + namespace + "/pods")
        .succeeded()
        .path("items")
        .valueStream();
  }

  private static String quota(String hard) {
    return object("v1", "ResourceQuota", "%s", "compute", "{hard: " + hard + "}");
  }

  private static String range(String fields) {
    return object(
        "v1", "LimitRange", "%s", "bounds", "{limits: [{type: Container, " + fields + "}]}");
  }

  private static String workload(
      String kind, String namespace, int replicas, String containers, String more) {
    String spec = """
        {replicas: %d, selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}},
          spec: {terminationGracePeriodSeconds: 0, containers: [%s]}}%s}""";
    return object("apps/v1", kind, namespace, "app", spec.formatted(replicas, containers, more));
  }

  private static String object(
      String version, String kind, String namespace, String name, String spec) {
    return "{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}, spec: %s}"
        .formatted(version, kind, namespace, name, spec);
  }

  private static String container(String name, String cpuRequest, String cpuLimit) {
    UnaryOperator<String> list = cpu -> cpu.isEmpty() ? "{}" : "{cpu: '" + cpu + "', memory: 30Mi}";
    return "{name: %s, image: first, resources: {requests: %s, limits: %s}}"
        .formatted(name, list.apply(cpuRequest), list.apply(cpuLimit));
  }
}
