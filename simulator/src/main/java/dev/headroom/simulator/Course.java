package dev.headroom.simulator;

/** How long after its creation an object reaches each milestone, or {@link Life#NEVER}. */
record Course(long ready, long finished, boolean failed, long deleted, long gone) {
  static Course running(long ready) {
    return finishing(ready, Life.NEVER, false);
  }

  static Course finishing(long ready, long finished, boolean failed) {
    return new Course(ready, finished, failed, Life.NEVER, Life.NEVER);
  }

  long length() {
    return Math.min(finished, deleted);
  }
}
