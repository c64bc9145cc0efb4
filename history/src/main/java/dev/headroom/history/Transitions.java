package dev.headroom.history;

import dev.headroom.admission.Admission;
import dev.headroom.admission.Body;
import dev.headroom.admission.Chargeable;
import dev.headroom.admission.ClusterClass;
import dev.headroom.admission.Counted;
import dev.headroom.admission.Pod;
import dev.headroom.admission.Policies;
import dev.headroom.history.Detail.State;
import dev.headroom.workloads.KindRegistry;
import java.time.temporal.ChronoUnit;
import java.util.Objects;

/** Works out an object's next state where a fact does not give it whole. */
final class Transitions {
  private Transitions() {}

  /** What the API server must have stored for a create whose response was not logged. */
  static Body created(Detail.Attempt attempt, Policies policies) {
    Chargeable submitted = attempt.submittedWithInjected();
    return submitted == null
        ? new Counted(KindRegistry.BUILT_IN.resourceOf(attempt.target().kind()))
        : new Admission(policies).prepare(submitted).object();
  }

  /** A StorageClass's age decides between defaults, and a request does not state it. */
  static Body dated(Tracked object) {
    long created = object.meta().created() != 0 ? object.meta().created() : object.appeared();
    return object.body() instanceof ClusterClass.Storage storage
        ? storage.orCreated(Times.instant(created).truncatedTo(ChronoUnit.SECONDS))
        : object.body();
  }

  /** A watch trails the audit log, whose patches have no version; but no ending is ever undone. */
  static State succeed(State known, State seen) {
    Meta meta = seen.meta();
    if (meta.deletion() == null && known.meta().deletion() != null) {
      meta = meta.withEnding(known.meta().deletion(), meta.held());
    }
    if (meta.uid().isEmpty()) {
      meta = meta.withIdentity(meta.name(), known.meta().uid());
    }
    if (hides(known, seen)) {
      return new State(meta, known.body());
    }
    if (known.body() instanceof Pod old
        && seen.body() instanceof Pod pod
        && old.status().isFinished()
        && !pod.status().isFinished()) {
      return new State(meta, pod.withStatus(old.status()));
    }
    return new State(meta, seen.body());
  }

  /** Whether a known object has grown too large for its later state to be stored. */
  static boolean hides(State known, State seen) {
    return seen.body() instanceof Counted && !(known.body() instanceof Counted);
  }

  static State edited(State before, Edit edit, long now) {
    Meta meta = before.meta();
    if (edit instanceof Edit.Release) {
      meta = meta.withEnding(meta.deletion(), false);
    } else if (edit instanceof Edit.Delete delete) {
      long grace = graceSeconds(before.body(), delete);
      Meta.Deletion earlier = meta.deletion();
      if (earlier == null || grace < earlier.graceSeconds()) {
        long requested = earlier == null ? now : earlier.requested();
        meta = meta.withEnding(
            new Meta.Deletion(requested + grace * Times.SECOND, grace), meta.held());
      }
    }
    return new State(meta, edit.applyTo(before.body()));
  }

  private static long graceSeconds(Body body, Edit.Delete delete) {
    if (body instanceof Pod pod && pod.status().scheduled() && !pod.status().isFinished()) {
      return Objects.requireNonNullElse(delete.graceSeconds(), pod.spec().graceSeconds());
    }
    return 0;
  }
}
