package dev.headroom.ingest;

import dev.headroom.history.Fact;
import dev.headroom.history.Meta;
import dev.headroom.history.Times;
import java.util.ArrayList;
import java.util.List;

/** The objects of one {@code kubectl get} file, held until its last timestamp is known. */
final class Dump {
  private final List<Sight> sights = new ArrayList<>();
  private long latest;

  /** False for a manifest, which no cluster has stored. */
  static boolean isStored(Node object) {
    Node metadata = object.get("metadata");
    return metadata
        .get("uid")
        .or(metadata.get("creationTimestamp"))
        .or(object.get("involvedObject"))
        .or(object.get("regarding"))
        .exists();
  }

  void add(Node object, String kind, Facts facts) {
    Sight sight = Sight.of(object, kind, Fact.Source.DUMP, facts);
    if (kind.equals("Event")) {
      latest = Math.max(latest, Sightings.lastSeen(object));
    }
    if (sight != null) {
      latest = Math.max(latest, lastChange(object, sight));
      sights.add(sight);
    }
  }

  private static long lastChange(Node object, Sight sight) {
    Meta meta = sight.state().meta();
    long last = Math.max(meta.created(), sight.finished());
    if (meta.deletion() != null) {
      last = Math.max(last, meta.deletion().requested());
    }
    for (Node manager : object.get("metadata").get("managedFields")) {
      last = Math.max(last, Timestamps.of(manager.get("time")));
    }
    Node status = object.get("status");
    for (Node condition : status.get("conditions")) {
      last = Math.max(last, Timestamps.of(condition.get("lastTransitionTime")));
      last = Math.max(last, Timestamps.of(condition.get("lastUpdateTime")));
    }
    return Math.max(last, Timestamps.of(status.get("startTime")));
  }

  /** Takes in another part of the same file. */
  void addAll(Dump other) {
    sights.addAll(other.sights);
    latest = Math.max(latest, other.latest);
  }

  void finish(Facts facts) {
    long time = latest + Times.SECOND;
    for (Sight sight : sights) {
      sight.addPast(time, facts);
      sight.addState(time, Fact.Source.DUMP, facts);
    }
    sights.clear();
  }
}
