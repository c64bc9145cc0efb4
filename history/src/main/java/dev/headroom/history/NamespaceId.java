package dev.headroom.history;

import org.jspecify.annotations.Nullable;

/** One namespace of one cluster. The empty name stands for the cluster as a whole. */
public record NamespaceId(String cluster, String name) implements Comparable<NamespaceId> {
  public static final String DEFAULT_CLUSTER = "default";

  public static NamespaceId clusterWide(String cluster) {
    return new NamespaceId(cluster, "");
  }

  public boolean isClusterWide() {
    return name.isEmpty();
  }

  // Every fact is looked up by this, and a record's own methods are slow until the JVM is warm.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NamespaceId that
        && name.equals(that.name)
        && cluster.equals(that.cluster);
  }

  @Override
  public int hashCode() {
    return 31 * cluster.hashCode() + name.hashCode();
  }

  @Override
  public int compareTo(NamespaceId other) {
    int order = cluster.compareTo(other.cluster);
    return order != 0 ? order : name.compareTo(other.name);
  }
}
