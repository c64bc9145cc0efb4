package dev.headroom.admission;

/** A cluster-wide class that changes an object on its way in. */
public sealed interface ClusterClass extends Body {
  String name();

  /** A PriorityClass. Of several global defaults, the one with the lowest value applies. */
  record Priority(String name, int value, boolean globalDefault) implements ClusterClass {}

  /** A RuntimeClass. */
  record Sandbox(String name, Resources overhead) implements ClusterClass {}

  /** A StorageClass. */
  record Storage(String name, boolean isDefault) implements ClusterClass {}
}
