package dev.headroom.history;

import dev.headroom.workloads.ControllerTraits;
import dev.headroom.workloads.GroupKind;
import dev.headroom.workloads.KindRegistry;
import dev.headroom.workloads.Kinds;
import dev.headroom.workloads.Run;
import dev.headroom.workloads.WorkloadId;
import org.jspecify.annotations.Nullable;

/**
 * An object's identity and place in its life. Text that is unknown is empty, and numbers are 0.
 *
 * @param version {@code resourceVersion}
 * @param owner the direct controller; {@link Ledger#workloadOf} finds the top one
 * @param templateHash the {@code pod-template-hash} or {@code controller-revision-hash} label
 * @param created {@code creationTimestamp}, which has whole seconds only
 * @param held whether it has finalizers
 * @param run null unless it is a pod of a described job runner
 */
public record Meta(
    GroupKind kind,
    String name,
    String generateName,
    String uid,
    long version,
    @Nullable Ref owner,
    String templateHash,
    long created,
    @Nullable Deletion deletion,
    boolean held,
    @Nullable Run run) {
  public Meta {
    kind = LongNames.shortened(kind);
    name = LongNames.shortened(name);
    generateName = LongNames.shortened(generateName);
    uid = LongNames.shortened(uid);
    templateHash = LongNames.shortened(templateHash);
  }
  /** {@code deadline} is {@code deletionTimestamp}: the time of the delete plus the grace. */
  public record Deletion(long deadline, long graceSeconds) {
    public long requested() {
      return deadline - graceSeconds * Times.SECOND;
    }

    /** Quota lets go of a stuck pod only after its grace period has passed a second time. */
    public long released() {
      return deadline + graceSeconds * Times.SECOND;
    }
  }

  public static Meta named(GroupKind kind, String name) {
    return new Meta(kind, name, "", "", 0, null, "", 0, null, false, null);
  }

  public Meta withOwner(@Nullable Ref changed) {
    return new Meta(
        kind,
        name,
        generateName,
        uid,
        version,
        changed,
        templateHash,
        created,
        deletion,
        held,
        run);
  }

  public Meta withRun(@Nullable Run changed) {
    return new Meta(
        kind,
        name,
        generateName,
        uid,
        version,
        owner,
        templateHash,
        created,
        deletion,
        held,
        changed);
  }

  /** Whether its owner makes no pods itself, as when Flink has a Deployment own its workers. */
  public boolean bypassesOwner() {
    ControllerTraits traits =
        owner == null ? null : KindRegistry.BUILT_IN.controllerOf(owner.kind());
    return traits != null && traits.child() != null && kind.equals(Kinds.POD);
  }

  public Meta withIdentity(String newName, String newUid) {
    return new Meta(
        kind,
        newName,
        generateName,
        newUid,
        version,
        owner,
        templateHash,
        created,
        deletion,
        held,
        run);
  }

  public Meta withEnding(@Nullable Deletion newDeletion, boolean nowHeld) {
    return new Meta(
        kind,
        name,
        generateName,
        uid,
        version,
        owner,
        templateHash,
        created,
        newDeletion,
        nowHeld,
        run);
  }

  /** Whether the API server removes the object as it writes this. */
  public boolean isGone() {
    return deletion != null && deletion.graceSeconds() == 0 && !held;
  }

  public WorkloadId id() {
    return new WorkloadId(kind, name);
  }

  public Ref ref() {
    return new Ref(kind, name, uid);
  }
}
