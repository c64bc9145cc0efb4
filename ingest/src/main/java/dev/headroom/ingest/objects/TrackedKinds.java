package dev.headroom.ingest.objects;

import dev.headroom.history.Detail;
import dev.headroom.ingest.json.Node;
import dev.headroom.workloads.GroupKind;
import dev.headroom.workloads.KindDefinition;
import dev.headroom.workloads.KindRegistry;
import org.jspecify.annotations.Nullable;

/** Which kinds history tracks, and how their objects are read. */
public interface TrackedKinds {
  /** A registry that knows the tracked kinds of this API group. */
  KindRegistry registryFor(String group);

  default @Nullable KindDefinition find(GroupKind kind) {
    return registryFor(kind.group()).find(kind);
  }

  default @Nullable KindDefinition findResource(String group, String plural) {
    return registryFor(group).findResource(group, plural);
  }

  Detail.State state(KindDefinition kind, Node object);

  Runners runners();
}
