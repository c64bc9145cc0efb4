package dev.headroom.ingest.objects;

import dev.headroom.admission.Claim;
import dev.headroom.admission.Container;
import dev.headroom.admission.DenialText;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.PodStatus;
import dev.headroom.admission.PodStatus.Phase;
import dev.headroom.admission.ResizeInfeasible;
import dev.headroom.admission.ResourceNames;
import dev.headroom.admission.Violation;
import dev.headroom.history.Weight;
import dev.headroom.ingest.json.Interner;
import dev.headroom.ingest.json.Memo;
import dev.headroom.ingest.json.Node;
import dev.headroom.ingest.json.Timestamps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads what admission needs of a pod. Environment and commands are never touched. */
public final class PodReader {
  static final String RESIZE_PENDING = "PodResizePending";
  private static final Interner<PodSpec> SPECS = new Interner<>(Weight::of);
  private static final Interner<PodStatus> STATUSES = new Interner<>(Weight::of);
  private static final Memo<Placement> PLACEMENTS = new Memo<>(
      spec -> new Placement(readSpec(spec), !spec.get("nodeName").word().isEmpty()));
  private static final Memo<PodStatus> SCHEDULED = new Memo<>(status -> status(status, true));
  private static final Memo<PodStatus> UNSCHEDULED = new Memo<>(status -> status(status, false));

  private record Placement(PodSpec spec, boolean scheduled) {}

  private PodReader() {}

  static Pod pod(Node pod) {
    Placement placement = PLACEMENTS.of(pod.get("spec"));
    Node note = pod.get("metadata").get("annotations").get("kubernetes.io/limit-ranger");
    Memo<PodStatus> statuses = placement.scheduled ? SCHEDULED : UNSCHEDULED;
    return new Pod(placement.spec, statuses.of(pod.get("status")), note.word());
  }

  public static PodSpec spec(Node spec) {
    return PLACEMENTS.of(spec).spec;
  }

  private static PodSpec readSpec(Node spec) {
    List<Container> containers = new ArrayList<>();
    for (Node container : spec.get("containers")) {
      containers.add(container(container, false));
    }
    for (Node container : spec.get("initContainers")) {
      containers.add(container(container, true));
    }
    Node podLevel = spec.get("resources");
    return SPECS.of(new PodSpec(
        containers,
        podLevel.exists() ? Amounts.requirements(podLevel) : null,
        Amounts.list(spec.get("overhead")),
        spec.get("priorityClassName").word(),
        spec.get("runtimeClassName").word(),
        spec.get("activeDeadlineSeconds").exists(),
        crossesNamespaces(spec.get("affinity")),
        spec.get("terminationGracePeriodSeconds").number(PodSpec.DEFAULT_GRACE_SECONDS),
        ephemeralClaims(spec),
        DeviceReader.templatesOf(spec)));
  }

  private static SortedMap<String, Claim> ephemeralClaims(Node spec) {
    SortedMap<String, Claim> claims = new TreeMap<>();
    for (Node volume : spec.get("volumes")) {
      Node template = volume.get("ephemeral").get("volumeClaimTemplate");
      if (template.exists()) {
        claims.put(volume.get("name").word(), ObjectReader.claim(template));
      }
    }
    return Collections.unmodifiableSortedMap(claims);
  }

  public static Container container(Node container, boolean init) {
    Container.Role role = Container.Role.APP;
    if (init) {
      boolean restarts = container.get("restartPolicy").word().equals("Always");
      role = restarts ? Container.Role.SIDECAR : Container.Role.INIT;
    }
    Node forMemory = container.get("resizePolicy").find("resourceName", ResourceNames.MEMORY);
    return new Container(
        container.get("name").word(),
        role,
        Amounts.requirements(container.get("resources")),
        forMemory.get("restartPolicy").word().equals("RestartContainer"));
  }

  public static boolean crossesNamespaces(Node affinity) {
    if (!affinity.exists()) {
      return false;
    }
    List<Node> terms = new ArrayList<>();
    for (Node rules : List.of(affinity.get("podAffinity"), affinity.get("podAntiAffinity"))) {
      rules.get("requiredDuringSchedulingIgnoredDuringExecution").forEach(terms::add);
      for (Node weighted : rules.get("preferredDuringSchedulingIgnoredDuringExecution")) {
        terms.add(weighted.get("podAffinityTerm"));
      }
    }
    return terms.stream()
        .anyMatch(term -> term.get("namespaces").hasChildren()
            || term.get("namespaceSelector").exists());
  }

  private static PodStatus status(Node status, boolean scheduled) {
    return STATUSES.of(new PodStatus(
        Objects.requireNonNullElse(phase(status), Phase.PENDING),
        scheduled,
        Conditions.holds(status, "Ready"),
        actuals(status),
        infeasible(status)));
  }

  static @Nullable Phase phase(Node status) {
    return switch (status.get("phase").word()) {
      case "Pending" -> Phase.PENDING;
      case "Running", "Unknown" -> Phase.RUNNING;
      case "Succeeded" -> Phase.SUCCEEDED;
      case "Failed" -> Phase.FAILED;
      default -> null;
    };
  }

  static List<PodStatus.Actual> actuals(Node status) {
    List<PodStatus.Actual> actuals = new ArrayList<>();
    addActuals(status.get("containerStatuses"), actuals);
    addActuals(status.get("initContainerStatuses"), actuals);
    return actuals;
  }

  private static void addActuals(Node statuses, List<PodStatus.Actual> actuals) {
    for (Node container : statuses) {
      Node resources = container.get("resources");
      if (resources.exists()) {
        actuals.add(new PodStatus.Actual(
            container.get("name").word(),
            Amounts.requirements(resources),
            Amounts.list(container.get("allocatedResources"))));
      }
    }
  }

  /** Before Kubernetes 1.33 this was {@code status.resize}, with no message. */
  public static @Nullable ResizeInfeasible infeasible(Node status) {
    Node pending = Conditions.named(status, RESIZE_PENDING);
    if (!pending.get("reason").or(status.get("resize")).word().equals("Infeasible")) {
      return null;
    }
    for (Violation clause : DenialText.clauses(pending.get("message").text())) {
      if (clause instanceof ResizeInfeasible explained) {
        return explained;
      }
    }
    return ResizeInfeasible.UNEXPLAINED;
  }

  /** When the last container ended; 0 if none says. */
  static long finishTime(Node status) {
    long latest = 0;
    for (String list : List.of("containerStatuses", "initContainerStatuses")) {
      for (Node container : status.get(list)) {
        Node finished = container.get("state").get("terminated").get("finishedAt");
        latest = Math.max(latest, Timestamps.of(finished));
      }
    }
    return latest;
  }
}
