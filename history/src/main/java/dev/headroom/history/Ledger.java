package dev.headroom.history;

import dev.headroom.admission.Body;
import dev.headroom.admission.Budget;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.ClusterClass;
import dev.headroom.admission.Counted;
import dev.headroom.admission.Features;
import dev.headroom.admission.Pod;
import dev.headroom.admission.Policies;
import dev.headroom.admission.Policy;
import dev.headroom.admission.Quota;
import dev.headroom.admission.ResourceNames;
import dev.headroom.admission.Resources;
import dev.headroom.admission.Tally;
import dev.headroom.history.Detail.Attempt;
import dev.headroom.history.Detail.State;
import dev.headroom.workloads.GroupKind;
import dev.headroom.workloads.Kinds;
import dev.headroom.workloads.Workload;
import dev.headroom.workloads.WorkloadId;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One namespace as its facts leave it. Facts go in in order; what several sources say of one
 * object comes out as one life, so nothing downstream minds where a fact came from.
 */
public final class Ledger implements Fold {
  /** Hears what each fact does. */
  public interface Listener {
    Listener NOBODY = new Listener() {};

    /** Before the attempt takes effect. {@code subject} is null unless its object is known. */
    default void attempted(Attempt attempt, @Nullable Tracked subject, Fact cause) {}

    /** After the change. {@code before} is null when the object is new. */
    default void changed(Tracked object, @Nullable State before, Fact cause) {}

    default void ended(Tracked object, Fact cause) {}

    /** The cluster was upgraded, or is about to store an object that shows a feature. */
    default void featuresChanged(long time) {}
  }

  private final Listener listener;
  private final LiveObjects liveObjects;
  private final Lineage lineage;
  private final Accounts accounts;
  private final Set<Tracked> policyObjects = new LinkedHashSet<>();
  private final Set<GroupKind> shownKinds = new HashSet<>();
  private final Set<GroupKind> listedKinds = new HashSet<>();
  private final NamespaceBudgets budgets = new NamespaceBudgets();
  private @Nullable Policies policies;
  private Upgrades upgrades = Upgrades.NONE;
  private Features features = Features.ASSUMED;

  /** The part of the policies on which a stored object's charge depends. It seldom changes. */
  private Policies counting = Policies.NONE;

  public Ledger() {
    this(Listener.NOBODY);
  }

  public Ledger(Listener listener) {
    this(listener, new LiveObjects(), new Lineage(), new Tally());
  }

  private Ledger(Listener listener, LiveObjects liveObjects, Lineage lineage, Tally tally) {
    this.listener = listener;
    this.liveObjects = liveObjects;
    this.lineage = lineage;
    this.accounts = new Accounts(tally);
  }

  /** An independent ledger in the same state, with objects of its own. */
  public Ledger copy(Listener newListener) {
    Tally settled = tally().copy();
    Ledger copy = new Ledger(newListener, liveObjects.copy(), lineage.copy(), settled);
    copy.upgrades = upgrades;
    copy.features = features;
    copy.counting = counting;
    copy.objects().forEach(object -> copy.index(object, null));
    copy.shownKinds.addAll(shownKinds);
    copy.budgets.named(budgets.name());
    copy.listedKinds.addAll(listedKinds);
    return copy;
  }

  /**
   * A copy as a ledger would be that nobody had listened to or read. A sum's spelling depends on the
   * order in which it was added up, so its tally starts afresh.
   */
  public Ledger unreadCopy() {
    Ledger copy = copy(Listener.NOBODY);
    copy.accounts.recount(copy.objects());
    return copy;
  }

  @Override
  public void apply(Fact fact) {
    budgets.named(fact.namespace().name());
    advanceTo(fact.time());
    Detail detail = fact.detail();
    if (detail instanceof State state) {
      see(state, fact);
    } else if (detail instanceof Attempt attempt) {
      attempt(attempt, fact);
    } else if (detail instanceof Detail.Patch patch) {
      patch(patch, fact);
    } else if (detail instanceof Detail.End end) {
      end(end.object(), fact);
    } else if (detail instanceof Detail.Listing listing) {
      sweep(listing, fact);
    } else if (detail instanceof Detail.Version version) {
      follow(upgrades.seeing(version), fact.time());
    }
  }

  /** Lets time pass without a fact: a pod stuck in termination stops counting, and upgrades come. */
  public void advanceTo(long time) {
    while (!upgrades.coming().isEmpty() && upgrades.next() <= time) {
      follow(upgrades.advanced(), upgrades.next());
    }
    if (accounts.nextExpiry() < time) {
      accounts.advanceTo(time, liveObjects.all()::contains);
    }
  }

  /** Until when usage stays as it is if no fact arrives. */
  public long steadyUntil() {
    return upgrades.coming().isEmpty()
        ? accounts.nextExpiry()
        : Math.min(accounts.nextExpiry(), upgrades.next() - 1);
  }

  /** The live objects, oldest first. */
  public Collection<Tracked> objects() {
    return liveObjects.all();
  }

  public @Nullable Tracked find(GroupKind kind, String name) {
    return liveObjects.named(kind, name);
  }

  /** The spec of a live workload. */
  public @Nullable Workload workload(WorkloadId id) {
    Tracked found = find(id.kind(), id.name());
    return found != null && found.body() instanceof Workload workload ? workload : null;
  }

  /** Keeps who owned every ended controller, for a reader that asks only after the last fact. */
  public void rememberEndedControllers() {
    lineage.neverForget();
  }

  /** The same instance until a policy, a quota's status, a class or a feature changes. */
  public Policies policies() {
    if (policies == null) {
      policies = Policies.of(policyObjects.stream().map(Transitions::dated).toList(), features);
    }
    return policies;
  }

  /** Its {@link #policies} together with those that its budgets give it. */
  public Policies inForce() {
    return budgets.over(policies());
  }

  /** Those that the namespace is now a member of. */
  public List<Budget> budgets() {
    return budgets.joined();
  }

  /** All the cluster's. */
  public List<Budget> everyBudget() {
    return budgets.all();
  }

  /** Null unless history shows the Namespace, and it has not ended. */
  public @Nullable Namespace namespace() {
    return budgets.namespace();
  }

  /** What the live objects add up to. Read it; do not change it. */
  public Tally tally() {
    return accounts.tally();
  }

  /** What a quota's status counts of pods, claims or Services, where history has never shown one. */
  public Resources unseenUse(Quota quota) {
    return quota
        .status()
        .used()
        .withoutZeros()
        .only(key -> ResourceNames.isChargedByPodsClaimsOrServices(key)
            && !shownKinds.contains(Kinds.chargedTo(key)));
  }

  /** The top controller, such as {@code Deployment/web}, or else the object's own name or group. */
  public WorkloadId workloadOf(Meta meta, Actor creator) {
    return lineage.workloadOf(meta, creator);
  }

  public WorkloadId workloadOf(Tracked object) {
    return workloadOf(object.meta(), object.creator());
  }

  /** The workload of the object that an Event is about. */
  public WorkloadId workloadOf(WorkloadId subject) {
    Tracked known = find(subject.kind(), subject.name());
    return known == null || known.body() instanceof Workload
        ? lineage.top(subject, "")
        : workloadOf(known);
  }

  /** The direct controller: a claim's StatefulSet, and a guess from the user if there is no owner. */
  public @Nullable Ref controllerOf(Meta meta, Actor creator) {
    return lineage.controllerOf(meta, creator);
  }

  private void follow(Upgrades next, long time) {
    upgrades = next;
    Features changed = features.withVersion(Objects.requireNonNull(next.current()));
    if (features.version().isAfter(changed.version())) {
      for (Tracked object : objects()) {
        changed = changed.seeing(null, object.body());
      }
    }
    use(changed, time);
  }

  private void use(Features next, long time) {
    if (!next.equals(features)) {
      features = next;
      policies = null;
      recount();
      listener.featuresChanged(time);
    }
  }

  private void recount() {
    counting = Policies.of(policies().classes(), features);
    for (Tracked object : objects()) {
      if (object.body() instanceof Chargeable) {
        object.countUnder(counting);
        accounts.changed(object, object.meta().deletion());
      }
    }
  }

  private void see(State state, Fact fact) {
    Meta meta = state.meta();
    Tracked known = liveObjects.claim(meta.kind(), meta.name());
    if (known != null && isAnother(known.meta(), meta)) {
      if (fact.source() == Fact.Source.INFERRED || isOlder(meta, known)) {
        return;
      }
      remove(known, fact);
      known = null;
    }
    if (known == null) {
      if (!meta.isGone() && !liveObjects.hasEnded(meta)) {
        add(new Tracked(state, fact.time()), fact);
      }
      return;
    }
    if (fact.source() != Fact.Source.INFERRED) {
      known.lastSeen = fact.time();
      known.doubtedSince = Transitions.hides(known.state(), state) ? fact.time() : 0;
      if (meta.isGone() || meta.version() == 0 || meta.version() > known.knownVersion) {
        known.knownVersion = Math.max(known.knownVersion, meta.version());
        change(known, Transitions.succeed(known.state(), state), fact);
      }
    }
  }

  private static boolean isAnother(Meta known, Meta seen) {
    return !known.uid().isEmpty() && !seen.uid().isEmpty() && !known.uid().equals(seen.uid());
  }

  private static boolean isOlder(Meta seen, Tracked known) {
    return seen.version() != 0 && seen.version() < known.meta().version();
  }

  private void attempt(Attempt attempt, Fact fact) {
    Meta target = attempt.target();
    boolean admitted = attempt.outcome() instanceof Outcome.Admitted;
    if (isApplyToExisting(attempt)) {
      applyToExisting(attempt, fact);
      return;
    }
    if (attempt.operation() == Attempt.Operation.CREATE) {
      lineage.noteCreate(target, fact.actor());
      Tracked early = admitted ? seenBeforeItsCreate(target, fact.time()) : null;
      listener.attempted(attempt, early, fact);
      if (early != null) {
        early.createdBy(attempt, fact.actor());
      } else if (admitted && !liveObjects.hasEnded(target)) {
        create(attempt, fact);
      }
      return;
    }
    Tracked subject = liveObjects.claim(target.kind(), target.name());
    listener.attempted(attempt, subject, fact);
    if (admitted && attempt.stored() != null) {
      see(new State(target, attempt.stored()), fact);
    } else if (admitted && subject != null) {
      change(subject, new State(subject.meta(), attempt.appliedTo(subject.body())), fact);
      if (attempt.submitted() == null && attempt.edit() == null) {
        doubt(subject, fact);
      }
    }
  }

  private boolean isApplyToExisting(Attempt attempt) {
    if (!attempt.mayBeUpdate()) {
      return false;
    }
    Tracked known = find(attempt.target().kind(), attempt.target().name());
    // A watch may show an object before the audit log shows its create.
    return known != null
        && known.meta().deletion() == null
        && !isAnother(known.meta(), attempt.target())
        && (known.creation() != null || !(attempt.outcome() instanceof Outcome.Admitted));
  }

  private void applyToExisting(Attempt attempt, Fact fact) {
    if (attempt.stored() instanceof Pod pod) {
      see(new State(attempt.target(), pod), fact);
    } else if (!(attempt.outcome() instanceof Outcome.Failed)) {
      attempt(attempt.asUpdate(), fact);
    }
  }

  /** A watch shows what a write did, and of an object without a body nothing is known anyway. */
  private void doubt(Tracked object, Fact fact) {
    Body body = object.body();
    boolean matters =
        body instanceof Chargeable || body instanceof Workload || body instanceof Policy;
    if (matters
        && !(body instanceof Counted)
        && !listedKinds.contains(object.meta().kind())) {
      object.doubtedSince = fact.time();
    }
  }

  private @Nullable Tracked seenBeforeItsCreate(Meta target, long now) {
    if (target.name().isEmpty()) {
      return liveObjects.watchedAhead(target, now);
    }
    Tracked known = liveObjects.named(target.kind(), target.name());
    if (known == null || known.creation() != null || isAnother(known.meta(), target)) {
      return null;
    }
    return !target.uid().isEmpty() || now - known.appeared() < Times.MINUTE ? known : null;
  }

  private void create(Attempt attempt, Fact fact) {
    Meta target = attempt.target();
    Tracked namesake = liveObjects.named(target.kind(), target.name());
    if (namesake != null) {
      remove(namesake, fact);
    }
    Body body =
        attempt.stored() != null ? attempt.stored() : Transitions.created(attempt, policies());
    Tracked object = new Tracked(new State(target, body), fact.time());
    object.createdBy(attempt, fact.actor());
    add(object, fact);
  }

  private void patch(Detail.Patch patch, Fact fact) {
    List<Tracked> targets = patch.name().isEmpty()
        ? ofKind(patch.kind())
        : Stream.ofNullable(liveObjects.claim(patch.kind(), patch.name())).toList();
    for (Tracked object : targets) {
      if (patch.edit() instanceof Edit.Unknown) {
        doubt(object, fact);
      }
      change(object, Transitions.edited(object.state(), patch.edit(), fact.time()), fact);
    }
  }

  private void end(Ref ended, Fact fact) {
    Tracked known = liveObjects.claim(ended.kind(), ended.name());
    if (known != null
        && !isAnother(known.meta(), known.meta().withIdentity(ended.name(), ended.uid()))) {
      remove(known, fact);
    }
    if (known == null || !ended.uid().isEmpty()) {
      liveObjects.rememberEnd(ended, fact.time());
    }
  }

  private void sweep(Detail.Listing listing, Fact fact) {
    shownKinds.add(listing.kind());
    listedKinds.add(listing.kind());
    for (Tracked object : ofKind(listing.kind())) {
      if (object.lastSeen < listing.started() && object.knownVersion <= listing.version()) {
        remove(object, fact);
      }
    }
  }

  private List<Tracked> ofKind(GroupKind kind) {
    return objects().stream()
        .filter(object -> object.meta().kind().equals(kind))
        .toList();
  }

  private void add(Tracked object, Fact fact) {
    use(features.seeing(null, object.body()), fact.time());
    shownKinds.add(object.meta().kind());
    object.knownVersion =
        fact.source() == Fact.Source.INFERRED ? 0 : object.meta().version();
    liveObjects.add(object, fact.source() == Fact.Source.WATCH);
    index(object, null);
    listener.changed(object, null, fact);
  }

  private void change(Tracked object, State next, Fact fact) {
    State before = object.state();
    use(features.seeing(before.body(), next.body()), fact.time());
    object.become(next);
    index(object, before.meta().deletion());
    listener.changed(object, before, fact);
    if (next.meta().isGone()) {
      remove(object, fact);
    }
  }

  private void index(Tracked object, Meta.@Nullable Deletion deletionBefore) {
    Body body = object.body();
    if (body instanceof Chargeable) {
      object.countUnder(counting);
      accounts.changed(object, deletionBefore);
      if (ownsClaims(object)) {
        lineage.notePod(object.meta(), object.creator());
      }
    } else if (body instanceof Budget || body instanceof Namespace) {
      budgets.changed(object);
    } else if (body instanceof Workload workload) {
      lineage.note(object.meta(), workload);
    } else if (Policies.include(body)) {
      policyObjects.add(object);
      policyChanged(object);
    }
  }

  private void policyChanged(Tracked object) {
    policies = null;
    if (object.body() instanceof ClusterClass.Device) {
      recount();
    }
  }

  private void remove(Tracked object, Fact fact) {
    liveObjects.remove(object);
    // A listing only infers the end, so a later sight may correct it.
    if (!(fact.detail() instanceof Detail.Listing)) {
      liveObjects.rememberEnd(object.meta().ref(), fact.time());
    }
    accounts.ended(object);
    budgets.ended(object);
    if (policyObjects.remove(object)) {
      policyChanged(object);
    }
    listener.ended(object, fact);
    if (object.body() instanceof Workload || ownsClaims(object)) {
      lineage.ended(object.meta().id(), fact.time(), objects());
    }
  }

  private static boolean ownsClaims(Tracked object) {
    return object.body() instanceof Pod pod && pod.spec().ownsClaims();
  }
}
