package dev.headroom.testkit;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for a scheduler and a node, by making the API calls that they would make. */
public final class Kubelet implements AutoCloseable {
  private static final String NODE = "node-1";

  private final Api node;
  private final Api scheduler;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Map<String, Instant> startTimes = new HashMap<>();
  private @Nullable ScheduledFuture<?> loop;

  public Kubelet(Api api) {
    node = api.actingAs("system:node:" + NODE, "kubelet/test");
    scheduler = api.actingAs("system:kube-scheduler", "kube-scheduler/test");
    api.create("""
        {apiVersion: v1, kind: Node, metadata: {name: %s},
         status: {capacity: {cpu: 8, memory: 32Gi, pods: 110}}}
        """.formatted(NODE));
  }

  /**
   * Until closed, starts every new pod and removes every terminating one. A pod labelled {@code
   * runs: fails} fails at once, and one labelled {@code runs: "3"} succeeds after three seconds.
   */
  public Kubelet runInBackground() {
    loop = timer.scheduleWithFixedDelay(
        () -> node.get("/api/v1/pods").succeeded().path("items").forEach(this::advance),
        0,
        150,
        TimeUnit.MILLISECONDS);
    return this;
  }

  /** Binds the pod and reports it running. */
  public void start(JsonNode pod) {
    scheduler.post(
        pathOf(pod) + "/binding", """
        {apiVersion: v1, kind: Binding, metadata: {name: "%s"}, target: {kind: Node, name: %s}}
        """.formatted(pod.at("/metadata/name").asString(), NODE));
    applyResize(pod);
  }

  /** Reports the pod ready, with the resources that the given spec asks for. */
  public void applyResize(JsonNode pod) {
    ArrayNode statuses = JsonNodeFactory.instance.arrayNode();
    for (JsonNode container : pod.at("/spec/containers")) {
      ObjectNode status = statuses.addObject().put("ready", true).put("restartCount", 0);
      status.put("imageID", "").putObject("state").putObject("running");
      Stream.of("name", "image", "resources").forEach(key -> status.set(key, container.get(key)));
      status.set("allocatedResources", container.path("resources").get("requests"));
    }
    report(pod, """
        {phase: Running, containerStatuses: %s,
         conditions: [{type: Ready, status: "True", lastTransitionTime: "%s"}]}
        """.formatted(statuses, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
  }

  public void refuseResize(JsonNode pod, String message) {
    report(pod, """
        {conditions: [{type: PodResizePending, status: "True", reason: Infeasible, message: %s}]}
        """.formatted(JsonNodeFactory.instance.stringNode(message)));
  }

  /** {@code phase} is {@code Succeeded} or {@code Failed}. */
  public void finish(JsonNode pod, String phase) {
    report(pod, "{phase: " + phase + ", conditions: [{type: Ready, status: 'False'}]}");
  }

  /** Deletes the pod for good, as a node does once its containers have stopped. */
  public void remove(JsonNode pod) {
    node.send("DELETE", pathOf(pod), "application/json", "{\"gracePeriodSeconds\": 0}");
  }

  @Override
  public void close() {
    ScheduledFuture<?> running = loop;
    try {
      if (running != null && running.isDone()) {
        // The loop ends only by failing, and this throws the cause.
        Unchecked.call(running::get);
      }
    } finally {
      timer.shutdownNow();
    }
  }

  private void advance(JsonNode pod) {
    String runs = pod.at("/metadata/labels/runs").asString("");
    String phase = pod.at("/status/phase").asString();
    Instant started =
        startTimes.computeIfAbsent(pod.at("/metadata/uid").asString(), uid -> Instant.now());
    if (pod.path("metadata").has("deletionTimestamp")) {
      if (pod.at("/metadata/deletionGracePeriodSeconds").asLong(0) > 0) {
        remove(pod);
      }
    } else if (phase.equals("Pending") && runs.equals("fails")) {
      finish(pod, "Failed");
    } else if (phase.equals("Pending")) {
      start(pod);
    } else if (phase.equals("Running")
        && !runs.isEmpty()
        && Instant.now().isAfter(started.plusSeconds(Long.parseLong(runs)))) {
      finish(pod, "Succeeded");
    }
  }

  private void report(JsonNode pod, String status) {
    node.patch(pathOf(pod) + "/status", "{status: " + status + "}");
  }

  private static String pathOf(JsonNode pod) {
    return "/api/v1/namespaces/%s/pods/%s"
        .formatted(
            pod.at("/metadata/namespace").asString(), pod.at("/metadata/name").asString());
  }
}
