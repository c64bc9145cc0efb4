package dev.headroom.history;

import dev.headroom.admission.Body;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Container;
import dev.headroom.admission.KubernetesVersion;
import dev.headroom.admission.Pod;
import dev.headroom.admission.Service;
import dev.headroom.workloads.GroupKind;
import dev.headroom.workloads.Kinds;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a fact says. */
public sealed interface Detail {
  /** An object's full state. */
  record State(Meta meta, Body body) implements Detail {}

  /**
   * One audited request that admission judged: every create or resize of a pod, claim or Service,
   * and a denied write of any kind. Dry runs are not facts.
   *
   * @param target all that the entry reveals of the object; a generated name is known only from a
   *     response or a denial's message
   * @param submitted the request's object, before admission
   * @param edit the request, if it was a patch. A create has one if it is an apply that may have met
   *     an existing object, which the {@link Ledger} settles.
   * @param injected the containers that webhooks added, as their patches have them
   * @param stored the response's object
   * @param duration microseconds until the response; requests that overlap have no known order
   */
  record Attempt(
      Operation operation,
      Meta target,
      @Nullable Chargeable submitted,
      @Nullable Edit edit,
      List<Container> injected,
      @Nullable Chargeable stored,
      Outcome outcome,
      long duration)
      implements Detail {
    /** {@code RESIZE} is for pods, {@code UPDATE} for the rest. */
    public enum Operation {
      CREATE,
      RESIZE,
      UPDATE
    }

    public Attempt {
      injected = List.copyOf(injected);
    }

    /** Whether this create is an apply, which may have met an existing object. */
    public boolean mayBeUpdate() {
      return operation == Operation.CREATE && edit != null;
    }

    /** This apply, now that its object is known to have existed. */
    Attempt asUpdate() {
      // No edit holds a Service's ports.
      boolean whole = submitted instanceof Service;
      return new Attempt(
          target.kind().equals(Kinds.POD) ? Operation.RESIZE : Operation.UPDATE,
          target,
          whole ? submitted : null,
          whole ? null : edit,
          injected,
          stored,
          outcome,
          duration);
    }

    /** What a resize or an update asked its object to become. */
    public Body appliedTo(Body before) {
      if (edit != null) {
        return edit.applyTo(before);
      }
      if (before instanceof Pod old && submitted instanceof Pod resized) {
        return old.withSpec(resized.spec());
      }
      return submitted != null ? submitted : before;
    }

    /** The object that a create put before LimitRanges and quotas, if the entry has it. */
    public @Nullable Chargeable submittedWithInjected() {
      return submitted instanceof Pod pod && !injected.isEmpty()
          ? pod.withSpec(pod.spec().plus(injected))
          : submitted;
    }
  }

  /** A successful write whose result is unknown. An empty name means all objects of the kind. */
  record Patch(GroupKind kind, String name, Edit edit) implements Detail {}

  /** The object has left storage. */
  record End(Ref object) implements Detail {}

  /**
   * A refusal as a client reported it: one version of a warning Event, or a ReplicaFailure
   * condition. The fact's time is that of the latest occurrence.
   *
   * @param series the same for all versions of one Event
   * @param subject the object that the Event is about, usually the controller
   * @param count a running total, so versions are not added up
   * @param combined whether it merges similar Events, so that its count may mix causes
   * @param condition whether it comes from a condition, which has no count of its own
   */
  record Sighting(
      String series,
      Ref subject,
      Outcome outcome,
      long count,
      long firstSeen,
      boolean combined,
      boolean condition)
      implements Detail {}

  /**
   * A finished listing, which ends each object of its kind that is older and was not seen in it.
   *
   * @param version the list's {@code resourceVersion}
   */
  record Listing(GroupKind kind, long started, long version) implements Detail {}

  /**
   * The control plane ran a version on the fact's day. The fact is dated at midnight UTC, so that a
   * day's sights of one version are one fact.
   *
   * @param since the earliest of those sights
   */
  record Version(KubernetesVersion kubernetes, long since) implements Detail {
    private static final long DAY = 24 * 60 * Times.MINUTE;

    public long day() {
      return Math.floorDiv(since, DAY) * DAY;
    }

    public Fact of(String cluster) {
      return new Fact(
          NamespaceId.clusterWide(cluster),
          day(),
          "version/" + kubernetes,
          Fact.Source.INFERRED,
          Actor.UNKNOWN,
          this);
    }
  }

  /** A time, up to the fact's own, in which {@code what} was not being recorded. */
  record Gap(String what, long started) implements Detail {}
}
