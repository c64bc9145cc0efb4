package dev.headroom.history;

/** One namespace of one cluster. The empty name stands for the cluster as a whole. */
public record NamespaceId(String cluster, String name) implements Comparable<NamespaceId> {
  public static final String DEFAULT_CLUSTER = "default";

  public static NamespaceId clusterWide(String cluster) {
    return new NamespaceId(cluster, "");
  }

  public boolean isClusterWide() {
    return name.isEmpty();
  }

  @Override
  public int compareTo(NamespaceId other) {
    int order = cluster.compareTo(other.cluster);
    return order != 0 ? order : name.compareTo(other.name);
  }
}
