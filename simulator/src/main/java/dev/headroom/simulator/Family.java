package dev.headroom.simulator;

import java.util.ArrayList;
import java.util.List;

/** A workload as reports name it: a top controller, with everything that it made. */
final class Family {
  final int index;
  final String label;
  final List<Life> lives = new ArrayList<>(1);

  /** Whether the object of one of its controllers was seen. */
  boolean declared;

  /** Whether some of its pods were never seen, and were made up from a template. */
  boolean partlyAssumed;

  Family(int index, String label) {
    this.index = index;
    this.label = label;
  }
}
