package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import org.jspecify.annotations.Nullable;

/** An object that exists in a replay. */
final class Instance {
  final Owner owner;
  final String name;
  final boolean isPod;
  Chargeable object;
  Load load = Load.NONE;
  String revision = "";

  @Nullable
  Controller controller;

  /** Whether it still does what its counterpart in history did, at the same times. */
  boolean scripted;

  boolean ready;
  boolean finished;
  boolean terminating;
  /** Deleted while it ran, and not yet stopped. */
  boolean lingering;

  boolean released;
  boolean gone;

  Instance(Owner owner, String name, boolean isPod, Chargeable object) {
    this.owner = owner;
    this.name = name;
    this.isPod = isPod;
    this.object = object;
  }

  boolean isActive() {
    return isPod && !finished && !terminating && !gone;
  }
}
