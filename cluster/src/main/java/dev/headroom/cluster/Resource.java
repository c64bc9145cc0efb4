package dev.headroom.cluster;

import dev.headroom.history.Kinds;
import org.jspecify.annotations.Nullable;

/** The API resources that Headroom reads; the Helm chart's ClusterRole grants exactly these. */
enum Resource {
  NAMESPACES(Kinds.NAMESPACE, "v1", "namespaces"),
  PRIORITY_CLASSES(Kinds.PRIORITY_CLASS, "scheduling.k8s.io/v1", "priorityclasses"),
  RUNTIME_CLASSES(Kinds.RUNTIME_CLASS, "node.k8s.io/v1", "runtimeclasses"),
  STORAGE_CLASSES(Kinds.STORAGE_CLASS, "storage.k8s.io/v1", "storageclasses"),
  LIMIT_RANGES(Kinds.LIMIT_RANGE, "v1", "limitranges"),
  QUOTAS(Kinds.QUOTA, "v1", "resourcequotas"),
  CRON_JOBS(Kinds.CRON_JOB, "batch/v1", "cronjobs"),
  DEPLOYMENTS(Kinds.DEPLOYMENT, "apps/v1", "deployments"),
  STATEFUL_SETS(Kinds.STATEFUL_SET, "apps/v1", "statefulsets"),
  DAEMON_SETS(Kinds.DAEMON_SET, "apps/v1", "daemonsets"),
  REPLICA_SETS(Kinds.REPLICA_SET, "apps/v1", "replicasets"),
  REPLICATION_CONTROLLERS(Kinds.REPLICATION_CONTROLLER, "v1", "replicationcontrollers"),
  JOBS(Kinds.JOB, "batch/v1", "jobs"),
  AUTOSCALERS(Kinds.AUTOSCALER, "autoscaling/v2", "horizontalpodautoscalers"),
  CLAIMS(Kinds.CLAIM, "v1", "persistentvolumeclaims"),
  SERVICES(Kinds.SERVICE, "v1", "services"),
  PODS(Kinds.POD, "v1", "pods"),
  EVENTS("Event", "v1", "events");

  private final String kind;
  private final String apiVersion;
  private final String plural;

  Resource(String kind, String apiVersion, String plural) {
    this.kind = kind;
    this.apiVersion = apiVersion;
    this.plural = plural;
  }

  String kind() {
    return kind;
  }

  String plural() {
    return plural;
  }

  /** Without these, usage and replay would be wrong and not merely incomplete. */
  boolean isEssential() {
    return this == PODS || this == QUOTAS || this == LIMIT_RANGES;
  }

  boolean isClass() {
    return this == PRIORITY_CLASSES || this == RUNTIME_CLASSES || this == STORAGE_CLASSES;
  }

  /** The collection's path, with the start of a query that more parameters can follow. */
  String collection(@Nullable String namespace) {
    String root = (apiVersion.contains("/") ? "apis/" : "api/") + apiVersion + "/";
    if (namespace == null || isClass()) {
      return root + plural + selector();
    }
    return this == NAMESPACES
        ? root + plural + "?fieldSelector=metadata.name%3D" + namespace + "&"
        : root + "namespaces/" + namespace + "/" + plural + selector();
  }

  private String selector() {
    return this == EVENTS ? "?fieldSelector=type%3DWarning&" : "?";
  }
}
