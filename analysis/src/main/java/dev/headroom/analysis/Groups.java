package dev.headroom.analysis;

import dev.headroom.admission.Reason;
import dev.headroom.analysis.Happening.Failure;
import dev.headroom.analysis.Happening.PolicyChange;
import dev.headroom.analysis.Happening.Proof;
import dev.headroom.analysis.Happening.Refusal;
import dev.headroom.analysis.Happening.Relief;
import dev.headroom.analysis.Happening.Restatement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts refusals into groups, and ends the groups. */
final class Groups {
  /** The key of other failed creates. */
  record Other(String workload, String category) {}

  private final long from;
  private final Map<String, List<Group>> byWorkload = new LinkedHashMap<>();
  private final Map<Other, Attempts> others = new LinkedHashMap<>();
  private @Nullable PolicyChange lastChange;
  private long lastUnexplained = Long.MIN_VALUE;

  /** Attempts before {@code from} are not counted. */
  Groups(long from) {
    this.from = from;
  }

  /** Whether any group changed. */
  boolean accept(Happening happening) {
    if (happening instanceof PolicyChange change) {
      lastChange = change;
      if (change.changes().isEmpty()) {
        lastUnexplained = change.time();
      }
      return !byWorkload.isEmpty();
    }
    if (happening instanceof Relief relief) {
      return relieve(relief);
    }
    if (happening instanceof Restatement seen) {
      boolean changed = false;
      for (Group group : byWorkload.getOrDefault(seen.workload(), List.of())) {
        changed |= group.lapse(seen.controller(), seen.time(), lastChange);
      }
      return changed;
    }
    if (happening.time() >= from && happening instanceof Refusal refusal) {
      refuse(refusal);
      return true;
    }
    if (happening.time() >= from && happening instanceof Failure failure) {
      others
          .computeIfAbsent(
              new Other(failure.party().workload(), failure.category()), unused -> new Attempts())
          .add(withinScope(failure.proof()));
    }
    return false;
  }

  private void refuse(Refusal refusal) {
    List<Group> groups =
        byWorkload.computeIfAbsent(refusal.party().workload(), unused -> new ArrayList<>(2));
    if (refusal.proof().source() == DenialDetail.Source.CONDITION) {
      groups.stream()
          .filter(group -> refusal.groups().contains(group.key()))
          .forEach(group -> group.reaffirm(refusal.time()));
      if (groups.stream().anyMatch(group -> group.outranksConditionAt(refusal.time()))) {
        return;
      }
    }
    long runStart = refusal.proof().first();
    for (Group group : groups) {
      if (group.isBlockedAt(refusal.proof().first())) {
        runStart = Math.min(runStart, group.blockedSince());
      }
    }
    for (Group.Key key : refusal.groups()) {
      groupOf(key, refusal, groups).add(refusal, withinScope(refusal.proof()), runStart);
    }
    for (Group group : groups) {
      if (isSuperseded(group, refusal)) {
        String what =
            "it was denied for another reason, " + refusal.clauses().get(0).reason();
        group.end(refusal.time(), what, lastChange);
      }
    }
  }

  private static Group groupOf(Group.Key key, Refusal refusal, List<Group> groups) {
    for (Group group : groups) {
      if (group.key().isLike(key)) {
        return group;
      }
    }
    Group group = new Group(key, refusal);
    groups.add(group);
    return group;
  }

  /** Without a change of policy, two reasons may simply take turns. */
  private boolean isSuperseded(Group group, Refusal refusal) {
    Refusal older = group.latest();
    return group.isOpen()
        && lastChange != null
        && older.time() < lastChange.time()
        && lastChange.time() <= refusal.time()
        && older.party().kind().equals(refusal.party().kind())
        && group.key().reason() != Reason.RESIZE_INFEASIBLE;
  }

  /** Of an Event that straddles the start of the scope, only the last attempt surely lies within. */
  private Proof withinScope(Proof proof) {
    return proof.first() >= from ? proof : Proof.single(proof.source(), proof.fact());
  }

  private boolean relieve(Relief relief) {
    String workload = relief.party().workload();
    boolean changed = false;
    for (Group group : workload.isEmpty() ? all() : byWorkload.getOrDefault(workload, List.of())) {
      if (group.isOpen()) {
        group.relieve(relief, lastChange);
        changed |= !group.isOpen();
      }
    }
    return changed;
  }

  /** Whether a policy has been written since, and the log does not say how; a patch could undo that. */
  boolean isOvertaken(Group group) {
    return lastUnexplained > group.latest().time();
  }

  List<Group> all() {
    return byWorkload.values().stream().flatMap(List::stream).toList();
  }

  Optional<Group> find(Group.Key key) {
    return byWorkload.getOrDefault(key.workload(), List.of()).stream()
        .filter(group -> group.key().equals(key))
        .findFirst();
  }

  Map<Other, Attempts> others() {
    return others;
  }

  void forgetBefore(long time) {
    for (List<Group> groups : byWorkload.values()) {
      groups.removeIf(group -> group.attempts().last() < time && !group.isBlockedAt(time));
    }
    byWorkload.values().removeIf(List::isEmpty);
    others.values().removeIf(attempts -> attempts.last() < time);
  }

  Groups copy() {
    Groups copy = new Groups(from);
    byWorkload.forEach((workload, groups) -> copy.byWorkload.put(
        workload,
        groups.stream().map(Group::new).collect(Collectors.toCollection(ArrayList::new))));
    others.forEach((key, attempts) -> copy.others.put(key, new Attempts(attempts)));
    copy.lastChange = lastChange;
    copy.lastUnexplained = lastUnexplained;
    return copy;
  }
}
