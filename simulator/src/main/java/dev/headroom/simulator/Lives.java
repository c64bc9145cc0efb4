package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Container;
import dev.headroom.admission.Counted;
import dev.headroom.admission.DenialText;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.Violation;
import dev.headroom.history.Detail.Attempt;
import dev.headroom.history.Fact;
import dev.headroom.history.Kinds;
import dev.headroom.history.Meta;
import dev.headroom.history.Outcome;
import dev.headroom.history.Times;
import dev.headroom.history.Tracked;
import dev.headroom.history.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows pods, claims and Services while facts are read, folding retries into one life each. */
final class Lives {
  /** A controller's longest backoff is 1000 s; after a longer silence it is a new request. */
  static final long LONGEST_RETRY = 20 * Times.MINUTE;

  private record Wish(Owner owner, String name, @Nullable Chargeable submitted) {}

  private final Owners owners;
  private final PolicyTimeline policies;
  private final Shapes shapes;
  private final List<Step> steps;
  private final List<Life> all = new ArrayList<>();
  private final Map<Tracked, Biographer> live = new HashMap<>();
  private final Map<Wish, Life> refused = new HashMap<>();
  private final Map<String, List<Violation>> clauses = new HashMap<>();
  private long start;

  Lives(Owners owners, PolicyTimeline policies, Shapes shapes, List<Step> steps) {
    this.owners = owners;
    this.policies = policies;
    this.shapes = shapes;
    this.steps = steps;
  }

  void openAt(long time) {
    start = time;
  }

  List<Violation> clausesOf(Outcome.Denied denied) {
    // Retries differ only in the generated name, which comes before this.
    String nameless = denied.message().substring(denied.message().indexOf("\" is ") + 1);
    return clauses.computeIfAbsent(
        nameless, unused -> List.copyOf(DenialText.clauses(denied.message())));
  }

  void attempted(Attempt attempt, @Nullable Tracked subject, Fact cause) {
    Biographer known = live.get(subject);
    Outcome outcome = attempt.outcome();
    List<Violation> refusal =
        outcome instanceof Outcome.Denied denied ? clausesOf(denied) : List.of();
    if (outcome instanceof Outcome.Failed failed) {
      if (failed.status() == 409 && attempt.submitted() != null) {
        steps.add(new Step.Leak(cause.time(), shapes.shared(attempt.submitted())));
      }
    } else if (attempt.operation() != Attempt.Operation.CREATE) {
      if (known != null) {
        known.updateAsked(attempt, refusal, cause.time());
      }
    } else if (!refusal.isEmpty()) {
      refuse(attempt, refusal, cause);
    } else if (known != null && subject != null) {
      describe(known.life(), subject, attempt);
    }
  }

  private void refuse(Attempt attempt, List<Violation> refusal, Fact cause) {
    Meta meta = attempt.target();
    Owner owner = owners.of(meta, cause.actor());
    Wish wish = wish(owner, attempt);
    Life life = refused.get(wish);
    if (life == null || cause.time() - life.lastAttempt > LONGEST_RETRY) {
      life = add(meta, owner);
      Chargeable asked = attempt.submittedWithInjected();
      if (asked != null) {
        life.asked = asked instanceof Pod pod ? shapes.podOf(pod.spec()) : shapes.shared(asked);
      }
      life.injected = attempt.injected();
      life.witnessed = true;
      refused.put(wish, life);
    }
    owner.audited = true;
    owner.refused = true;
    life.attempted(cause.time());
    steps.add(new Step.Create(cause.time(), life, meta.name(), refusal, attempt.duration()));
  }

  private static Wish wish(Owner owner, Attempt attempt) {
    Meta meta = attempt.target();
    boolean generated = !meta.generateName().isEmpty() && !owner.kind().equals(Kinds.STATEFUL_SET);
    return new Wish(owner, generated ? meta.generateName() : meta.name(), attempt.submitted());
  }

  private Life add(Meta meta, Owner owner) {
    Chargeable opaque = new Counted(meta.kind().toLowerCase(Locale.ROOT) + "s");
    Life life = new Life(all.size(), meta.kind(), meta.name(), owner, opaque);
    life.revision = owner.revision;
    all.add(life);
    return life;
  }

  void wasThere(Tracked object) {
    begin(object, start, true, false).follow(object, start);
  }

  void changed(Tracked object, Fact cause) {
    Biographer known = live.get(object);
    if (known == null) {
      known = appeared(object, cause);
    } else if (known.life().isOpaque() && !(object.body() instanceof Counted)) {
      known.reassign(owners.of(object.meta(), object.creator()));
      describe(known.life(), object, object.creation());
    }
    known.follow(object, cause.time());
  }

  private Biographer appeared(Tracked object, Fact cause) {
    boolean seenMade = object.creation() != null || cause.source() == Fact.Source.WATCH;
    if (object.creation() != null || !Recorder.predates(object.meta(), start)) {
      return begin(object, cause.time(), false, seenMade);
    }
    // An audit log shows an older pod only once something happens to it. If that is the clearing
    // away of a finished pod, it has held nothing all along.
    Biographer older = begin(object, start, true, false);
    if (object.body() instanceof Pod pod
        && pod.status().isFinished()
        && (object.meta().deletion() != null || cause.source() != Fact.Source.AUDIT)) {
      older.finish(pod, start);
    }
    return older;
  }

  private Biographer begin(Tracked object, long time, boolean opening, boolean witnessed) {
    Owner owner = owners.of(object.meta(), object.creator());
    Attempt creation = opening ? null : object.creation();
    Life life = creation == null || refused.isEmpty() ? null : refused.remove(wish(owner, creation));
    if (life == null || time - life.lastAttempt > LONGEST_RETRY) {
      life = add(object.meta(), owner);
    }
    life.name = object.meta().name();
    life.opening = opening;
    life.witnessed = witnessed;
    life.attempted(time);
    owner.refused &= opening;
    describe(life, object, object.creation());
    long duration = creation == null ? 0 : creation.duration();
    steps.add(new Step.Create(time, life, life.name, List.of(), duration));
    Biographer biographer = new Biographer(life, shapes, steps);
    live.put(object, biographer);
    return biographer;
  }

  private void describe(Life life, Tracked object, @Nullable Attempt creation) {
    Workload workload = life.owner.workload;
    PodSpec stated = workload == null ? null : workload.template().spec();
    if (creation != null && creation.submitted() instanceof Pod submitted) {
      stated = submitted.spec();
    }
    Shapes.Shape shape = shapes.of(
        (Chargeable) object.body(),
        stated,
        creation == null ? List.of() : creation.injected(),
        policies.defaults());
    life.asked = shape.asked();
    life.stored = shape.stored();
    life.injected = shape.injected();
    if (object.body() instanceof Pod pod) {
      policies.learnDefaultsFrom(pod);
    }
  }

  void ended(Tracked object, long time) {
    Biographer known = live.remove(object);
    if (known != null) {
      known.end(time);
    }
  }

  /** Makes up the pods that an older controller wants, and that nothing in the window touched. */
  void assumeUnseenPods() {
    Set<Owner> withSets = owners.all().stream()
        .filter(owner -> owner.unit().index != owner.index)
        .map(Owner::unit)
        .collect(Collectors.toSet());
    for (Owner owner : owners.all()) {
      Workload workload = owner.workload;
      if (workload != null && owner.predatesWindow && !owner.refused && !withSets.contains(owner)) {
        Set<String> taken = live.values().stream()
            .map(Biographer::life)
            .filter(life -> owner.active > 0 && life.owner.index == owner.index)
            .map(life -> life.name)
            .collect(Collectors.toSet());
        int first = workload instanceof Workload.StatefulSet set ? set.firstOrdinal() : 0;
        IntStream.iterate(first, ordinal -> ordinal + 1)
            .mapToObj(ordinal -> owner.name() + "-" + ordinal)
            .filter(name -> !taken.contains(name))
            .limit(Math.max(0, owner.desired() - owner.active))
            .forEach(name -> assume(owner, name, workload.template().spec()));
      }
    }
  }

  private void assume(Owner owner, String name, PodSpec template) {
    Life life = add(Meta.named(Kinds.POD, name), owner);
    life.asked = shapes.podOf(template);
    life.stored = shapes.shared(policies.atStart().prepare(life.asked).object());
    life.opening = true;
    life.attempted(start);
    owner.family().partlyAssumed = true;
    steps.add(new Step.Create(start, life, name, List.of(), 0));
    steps.add(new Step.Reach(start, life, Milestone.READY, false));
  }

  /** Needs the families, since siblings fill in what a refused request does not show. */
  List<Life> finish() {
    live.values().stream()
        .sorted(Comparator.comparingInt(each -> each.life().index))
        .forEach(each -> each.releaseBefore(Life.NEVER));
    Map<Family, List<Container>> injected = new HashMap<>();
    for (Life life : all) {
      life.owner.family().lives.add(life);
      if (life.owner.workload instanceof Workload.ReplicaSet) {
        life.revision = life.owner.revision;
      }
      if (!life.injected.isEmpty()) {
        injected.put(life.owner.family(), life.injected);
      }
    }
    for (Life life : all) {
      if (life.isPod() && !life.wasAdmitted() && life.injected.isEmpty()) {
        completeFromSiblings(life, injected.getOrDefault(life.owner.family(), List.of()));
      }
    }
    return all;
  }

  private void completeFromSiblings(Life life, List<Container> injected) {
    if (life.asked instanceof Pod pod) {
      life.asked = shapes.podOf(pod.spec().plus(injected));
    } else if (life.owner.workload != null) {
      life.asked = shapes.podOf(life.owner.workload.template().spec().plus(injected));
    }
  }
}
