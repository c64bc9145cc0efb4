package dev.headroom.ingest;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a part of a manifest may have, where a misspelt or misplaced one would silently
 * change what is admitted. An object with no listed fields may have any.
 */
record Shape(Type type, Set<String> fields, Map<String, Shape> parts) {
  enum Type {
    OBJECT,
    LIST,
    AMOUNTS,
    QUOTA_KEYS
  }

  private static final Shape AMOUNTS = new Shape(Type.AMOUNTS, Set.of(), Map.of());

  private static final Shape RESOURCES =
      object("claims", Map.of("requests", AMOUNTS, "limits", AMOUNTS));

  private static final Shape CONTAINERS = listOf(
      "name image command args workingDir ports envFrom env resizePolicy restartPolicy"
          + " restartPolicyRules volumeMounts volumeDevices livenessProbe readinessProbe"
          + " startupProbe lifecycle terminationMessagePath terminationMessagePolicy"
          + " imagePullPolicy securityContext stdin stdinOnce tty",
      Map.of("resources", RESOURCES));

  private static final Shape POD = withSpec(object(
      "volumes ephemeralContainers restartPolicy terminationGracePeriodSeconds"
          + " activeDeadlineSeconds dnsPolicy nodeSelector serviceAccountName serviceAccount"
          + " automountServiceAccountToken nodeName hostNetwork hostPID hostIPC"
          + " shareProcessNamespace securityContext imagePullSecrets hostname subdomain affinity"
          + " schedulerName tolerations hostAliases priorityClassName priority dnsConfig"
          + " readinessGates runtimeClassName enableServiceLinks preemptionPolicy"
          + " topologySpreadConstraints setHostnameAsFQDN os hostUsers schedulingGates"
          + " resourceClaims hostnameOverride",
      Map.of(
          "containers", CONTAINERS,
          "initContainers", CONTAINERS,
          "resources", RESOURCES,
          "overhead", AMOUNTS)));

  private static final Shape CLAIM = withSpec(object(
      "accessModes selector volumeName storageClassName volumeMode dataSource dataSourceRef"
          + " volumeAttributesClassName",
      Map.of("resources", RESOURCES)));

  private static final Shape REPLICATED = withSpec(object(
      "replicas selector strategy updateStrategy minReadySeconds revisionHistoryLimit paused"
          + " progressDeadlineSeconds serviceName podManagementPolicy ordinals"
          + " persistentVolumeClaimRetentionPolicy",
      Map.of(
          "template", POD, "volumeClaimTemplates", new Shape(Type.LIST, Set.of(), CLAIM.parts))));

  private static final Shape JOB = withSpec(object(
      "parallelism completions activeDeadlineSeconds podFailurePolicy successPolicy backoffLimit"
          + " backoffLimitPerIndex maxFailedIndexes selector manualSelector"
          + " ttlSecondsAfterFinished completionMode suspend podReplacementPolicy managedBy",
      Map.of("template", POD)));

  private static final Shape CRON_JOB = withSpec(object(
      "schedule timeZone startingDeadlineSeconds concurrencyPolicy suspend"
          + " successfulJobsHistoryLimit failedJobsHistoryLimit",
      Map.of("jobTemplate", JOB)));

  private static final Shape QUOTA = policy(object(
      "",
      Map.of(
          "hard", new Shape(Type.QUOTA_KEYS, Set.of(), Map.of()),
          "scopes", new Shape(Type.LIST, Set.of(), Map.of()),
          "scopeSelector",
              object(
                  "", Map.of("matchExpressions", listOf("scopeName operator values", Map.of()))))));

  private static final Shape LIMIT_RANGE = policy(object(
      "",
      Map.of(
          "limits",
          listOf(
              "type",
              Map.of(
                  "min", AMOUNTS,
                  "max", AMOUNTS,
                  "default", AMOUNTS,
                  "defaultRequest", AMOUNTS,
                  "maxLimitRequestRatio", AMOUNTS)))));

  static @Nullable Shape of(Kind kind) {
    return switch (kind) {
      case POD -> POD;
      case CLAIM -> CLAIM;
      case QUOTA -> QUOTA;
      case LIMIT_RANGE -> LIMIT_RANGE;
      case DEPLOYMENT, REPLICA_SET, REPLICATION_CONTROLLER, STATEFUL_SET, DAEMON_SET -> REPLICATED;
      case JOB -> JOB;
      case CRON_JOB -> CRON_JOB;
      case SERVICE, NAMESPACE, AUTOSCALER, PRIORITY_CLASS, RUNTIME_CLASS, STORAGE_CLASS -> null;
    };
  }

  /** The path to a field of this name at most {@code depth} levels further in. */
  Optional<String> pathTo(String field, int depth) {
    if (fields.contains(field)) {
      return Optional.of(field);
    }
    return new TreeMap<>(depth == 0 ? Map.<String, Shape>of() : parts)
        .entrySet().stream()
            .flatMap(
                part -> part
                    .getValue()
                    .pathTo(field, depth - 1)
                    .map(rest -> part.getKey() + "." + rest)
                    .stream())
            .findFirst();
  }

  private static Shape withSpec(Shape spec) {
    return new Shape(Type.OBJECT, Set.of(), Map.of("spec", spec));
  }

  private static Shape policy(Shape spec) {
    return object("apiVersion kind metadata status", Map.of("spec", spec));
  }

  private static Shape listOf(String plainFields, Map<String, Shape> parts) {
    return new Shape(Type.LIST, object(plainFields, parts).fields, parts);
  }

  private static Shape object(String plainFields, Map<String, Shape> parts) {
    Set<String> fields = new TreeSet<>(parts.keySet());
    Stream.of(plainFields.split(" ")).filter(name -> !name.isEmpty()).forEach(fields::add);
    return new Shape(Type.OBJECT, fields, parts);
  }
}
