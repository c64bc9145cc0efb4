package dev.headroom.history;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an object's top controller: from the owners seen, or else from how controllers name things. */
final class Lineage {
  private static final int DEEPEST_CHAIN = 8;
  private static final String BUILT_IN = "system:serviceaccount:kube-system:";

  // A template hash is a decimal number spelt with these ten characters.
  private static final Pattern OF_DEPLOYMENT = Pattern.compile("(.+)-[4-9bcdf]{7,10}");
  // A CronJob appends the minutes since the epoch.
  private static final Pattern OF_CRON_JOB = Pattern.compile("(.+)-[2-4]\\d{7}");
  private static final Pattern GENERATED = Pattern.compile("(.+)-\\w{5}");
  private static final Pattern ORDINAL = Pattern.compile("(.+)-\\d+");

  /** By label. A controller without an owner maps to itself. */
  private final Map<String, Ref> owners = new HashMap<>();

  /** A StatefulSet by the start of its claims' names. */
  private final Map<String, Ref> claimOwners = new HashMap<>();

  void note(Meta meta, Workload workload) {
    owners.put(meta.ref().label(), Objects.requireNonNullElse(meta.owner(), meta.ref()));
    if (workload instanceof Workload.StatefulSet set) {
      set.claims()
          .keySet()
          .forEach(claim -> claimOwners.put(claim + "-" + meta.name(), meta.ref()));
    }
  }

  String workloadOf(Meta meta, Actor creator) {
    Ref owner = controllerOf(meta, creator);
    if (owner != null) {
      return top(owner, meta.templateHash()).label();
    }
    boolean generated = meta.name().isEmpty() || !meta.generateName().isEmpty();
    return meta.kind() + "/" + (generated ? meta.generateName() + "*" : meta.name());
  }

  @Nullable
  Ref controllerOf(Meta meta, Actor creator) {
    if (meta.kind().equals(Kinds.CLAIM)) {
      Ref set = claimOwners.get(withoutOrdinal(meta.name()));
      if (set != null) {
        return set;
      }
    }
    if (meta.owner() != null || !creator.user().startsWith(BUILT_IN)) {
      return meta.owner();
    }
    // A Metadata entry has no generateName, but these controllers generate every name.
    String prefix = meta.generateName().isEmpty()
        ? stem(GENERATED, meta.name())
        : meta.generateName().replaceFirst("-$", "");
    String stem = withoutOrdinal(meta.name());
    return switch (creator.user().substring(BUILT_IN.length())) {
      case "replicaset-controller" -> guess(Kinds.REPLICA_SET, prefix);
      case "replication-controller" -> guess(Kinds.REPLICATION_CONTROLLER, prefix);
      case "daemon-set-controller" -> guess(Kinds.DAEMON_SET, prefix);
      case "job-controller" -> guess(Kinds.JOB, prefix);
      case "statefulset-controller" ->
        guess(
            Kinds.STATEFUL_SET,
            meta.kind().equals(Kinds.CLAIM) ? stem.substring(stem.indexOf('-') + 1) : stem);
      default -> null;
    };
  }

  Ref top(Ref controller, String templateHash) {
    Ref top = controller;
    for (int depth = 0; depth < DEEPEST_CHAIN; depth++) {
      Ref owner = owners.get(top.label());
      if (owner == null) {
        return Objects.requireNonNullElse(ownerByName(top, templateHash), top);
      }
      if (owner.name().equals(top.name()) && owner.kind().equals(top.kind())) {
        break;
      }
      top = owner;
    }
    return top;
  }

  private static @Nullable Ref ownerByName(Ref unseen, String templateHash) {
    String name = unseen.name();
    if (unseen.kind().equals(Kinds.REPLICA_SET)) {
      return !templateHash.isEmpty() && name.endsWith("-" + templateHash)
          ? guess(Kinds.DEPLOYMENT, name.substring(0, name.length() - templateHash.length() - 1))
          : guess(Kinds.DEPLOYMENT, stem(OF_DEPLOYMENT, name));
    }
    return unseen.kind().equals(Kinds.JOB) ? guess(Kinds.CRON_JOB, stem(OF_CRON_JOB, name)) : null;
  }

  private static String withoutOrdinal(String name) {
    return stem(ORDINAL, name);
  }

  private static String stem(Pattern pattern, String name) {
    Matcher matcher = pattern.matcher(name);
    return matcher.matches() ? matcher.group(1) : "";
  }

  private static @Nullable Ref guess(String kind, String name) {
    return name.isEmpty() ? null : new Ref(kind, name, "");
  }

  Lineage copy() {
    Lineage copy = new Lineage();
    copy.owners.putAll(owners);
    copy.claimOwners.putAll(claimOwners);
    return copy;
  }
}
