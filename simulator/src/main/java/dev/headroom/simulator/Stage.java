package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.history.Detail.Attempt.Operation;
import java.util.Arrays;
import java.util.PriorityQueue;

/** The world of one replay: its clock and agenda, its objects, and what they hold. */
final class Stage {
  /** Hears what a replay does. */
  interface Observer {
    Observer NOBODY = new Observer() {};

    default void decided(long time, Owner owner, String name, Operation operation, Ruling ruling) {}

    /** After the meter has moved. */
    default void moved(Instance object, Load from, Stage stage) {}

    default void upcoming(Step step, Stage stage) {}
  }

  private record Event(long time, long order, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  private final Script script;
  private final Gauges gauges;
  private final Judge judge;
  private final Meter meter;
  private final Observer observer;
  private final Experience[] experiences;
  private final PriorityQueue<Event> agenda = new PriorityQueue<>();
  private final WaitingRoom waitingRoom = new WaitingRoom(this);
  private long now;
  private long scheduled;
  private long reaction;

  Stage(Script script, Gauges gauges, Judge judge, int points, Observer observer) {
    this.script = script;
    this.gauges = gauges;
    this.judge = judge;
    this.meter = new Meter(gauges, script, points);
    this.observer = observer;
    this.experiences = new Experience[script.families().size()];
    this.now = script.start();
    Arrays.setAll(experiences, unused -> new Experience());
  }

  Script script() {
    return script;
  }

  Judge judge() {
    return judge;
  }

  Meter meter() {
    return meter;
  }

  Observer observer() {
    return observer;
  }

  WaitingRoom waitingRoom() {
    return waitingRoom;
  }

  Experience of(Family family) {
    return experiences[family.index];
  }

  /** From a change in the API server until a controller has acted on it. */
  long reaction() {
    if (reaction == 0) {
      reaction = Pace.reactionIn(script);
    }
    return reaction;
  }

  long now() {
    return now;
  }

  /** The clock for reports, which stops at the end of history while a snapshot plays out. */
  long reportedNow() {
    return Math.min(now, script.end());
  }

  void after(long delay, Runnable action) {
    if (delay != Life.NEVER) {
      agenda.add(new Event(now + delay, scheduled++, action));
    }
  }

  /** Runs what falls due before {@code time}. */
  void advanceTo(long time) {
    while (!agenda.isEmpty() && agenda.element().time() < time) {
      Event event = agenda.remove();
      now = event.time();
      event.action().run();
    }
    now = time;
  }

  void decided(Owner owner, String logged, Operation operation, Ruling ruling) {
    // A log without bodies lacks generated names.
    String name = logged.isEmpty() ? owner.name() + (owner.controls ? "-*" : "") : logged;
    Experience experience = of(owner.family());
    experience.decisions++;
    if (!ruling.isAdmitted()) {
      experience.refused(name, ruling, reportedNow());
    }
    observer.decided(now, owner, name, operation, ruling);
  }

  Instance store(Owner owner, String name, boolean isPod, Chargeable object) {
    Instance instance = new Instance(owner, name, isPod, object);
    of(owner.family()).running += isPod ? 1 : 0;
    recharge(instance);
    return instance;
  }

  /** For a pod that had finished before the window opened, and so never held any room in it. */
  Instance storeFinished(Owner owner, String name, Chargeable object) {
    Instance pod = new Instance(owner, name, true, object);
    pod.finished = true;
    recharge(pod);
    return pod;
  }

  void replace(Instance instance, Chargeable object) {
    instance.object = object;
    recharge(instance);
  }

  void leak(Chargeable object) {
    meter.leak(gauges.loadOf(object), now);
  }

  private void recharge(Instance instance) {
    Load from = instance.load;
    Load full = instance.gone ? Load.NONE : gauges.loadOf(instance.object);
    instance.load = instance.finished || instance.released ? full.released() : full;
    if (meter.move(from, instance.load, now)) {
      waitingRoom.review();
    }
    observer.moved(instance, from, this);
  }

  /** Lets an object live its life from now on, whatever its counterpart in history does. */
  void play(Instance instance, Course course) {
    Milestone outcome = course.failed() ? Milestone.FAILED : Milestone.SUCCEEDED;
    after(course.ready(), () -> reach(instance, Milestone.READY));
    after(course.finished(), () -> reach(instance, outcome));
    after(course.deleted(), () -> reach(instance, Milestone.DELETED));
    after(course.gone(), () -> reach(instance, Milestone.GONE));
  }

  void reach(Instance instance, Milestone milestone) {
    boolean wasActive = instance.isActive();
    if (instance.gone || (milestone == Milestone.READY && !wasActive)) {
      return;
    }
    switch (milestone) {
      case READY -> instance.ready = true;
      case DELETED -> instance.terminating = true;
      case SUCCEEDED, FAILED -> instance.finished = true;
      case RELEASED -> instance.released = true;
      case GONE -> instance.gone = true;
    }
    if (milestone != Milestone.READY && milestone != Milestone.DELETED) {
      recharge(instance);
    }
    if (wasActive && !instance.isActive()) {
      of(instance.owner.family()).running--;
    }
    if (instance.controller != null) {
      instance.controller.noticed(instance, milestone, wasActive);
    }
  }
}
