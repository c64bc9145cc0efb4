package dev.headroom.history;

/** The kinds of object that history tracks. Denials may name any other kind as well. */
public final class Kinds {
  public static final String POD = "Pod";
  public static final String CLAIM = "PersistentVolumeClaim";
  public static final String SERVICE = "Service";
  public static final String QUOTA = "ResourceQuota";
  public static final String LIMIT_RANGE = "LimitRange";
  public static final String NAMESPACE = "Namespace";
  public static final String DEPLOYMENT = "Deployment";
  public static final String REPLICA_SET = "ReplicaSet";
  public static final String REPLICATION_CONTROLLER = "ReplicationController";
  public static final String STATEFUL_SET = "StatefulSet";
  public static final String DAEMON_SET = "DaemonSet";
  public static final String JOB = "Job";
  public static final String CRON_JOB = "CronJob";
  public static final String AUTOSCALER = "HorizontalPodAutoscaler";
  public static final String PRIORITY_CLASS = "PriorityClass";
  public static final String RUNTIME_CLASS = "RuntimeClass";
  public static final String STORAGE_CLASS = "StorageClass";

  private Kinds() {}
}
