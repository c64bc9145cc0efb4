package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Policies;
import org.jspecify.annotations.Nullable;

/** Decides the requests of a replay. */
interface Judge {
  void enforce(Policies inForce, Stage stage);

  Ruling create(Step.Create request, Stage stage);

  Ruling update(Step.Update request, Instance subject, Stage stage);

  /** A create that only a modelled controller or a retry makes. */
  Ruling create(Chargeable asked, Stage stage);

  /** A refusal known from an Event; {@code asked} is null if nothing shows what was refused. */
  Ruling reconsider(Step.Complaint complaint, @Nullable Chargeable asked, Stage stage);

  /** Whether a request for this kind of object counts as a decision. */
  boolean concerns(String kind);

  /** Whether the policies that were really in force would have admitted this now. */
  boolean wasRoomFor(Chargeable asked, Stage stage);

  /** Hears of an admitted object that history does not have. */
  default void madeUp(Family family, Chargeable asked, Chargeable stored) {}

  default void afterStep(Step step, Stage stage) {}
}
