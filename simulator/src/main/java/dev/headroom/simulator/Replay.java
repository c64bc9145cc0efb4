package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Pod;
import dev.headroom.history.Detail.Attempt.Operation;
import dev.headroom.history.Times;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plays a script on a stage, handing each workload to a model once its verdicts leave history. */
final class Replay {
  private final Script script;
  private final Stage stage;
  private final Judge judge;
  private final @Nullable Stage history;
  private final Strays strays;
  private final @Nullable Instance[] instances;
  private final Controllers controllers;
  private final Map<Family, Habits> habits = new HashMap<>();

  private Replay(Stage stage, @Nullable Stage history) {
    this.script = stage.script();
    this.stage = stage;
    this.judge = stage.judge();
    this.history = history;
    this.instances = new Instance[script.lives().size()];
    this.controllers = new Controllers(this, script.owners().size());
    this.strays = new Strays(this, stage);
  }

  /** {@code history} is the stage on which history itself was played; null if this is it. */
  static Stage run(Stage stage, @Nullable Stage history, Load unseen) {
    Script script = stage.script();
    Replay replay = new Replay(stage, history);
    stage.meter().move(Load.NONE, unseen, script.start());
    for (Step step : script.steps()) {
      if (step.time() > script.end()) {
        break;
      }
      stage.advanceTo(step.time());
      stage.observer().upcoming(step, stage);
      replay.play(step);
      stage.judge().afterStep(step, stage);
    }
    // A snapshot has no time in which controllers could act, so they are given some.
    stage.advanceTo(script.end() + 1 + (script.isSnapshot() ? 5 * Times.MINUTE : 0));
    return stage;
  }

  Stage stage() {
    return stage;
  }

  Habits habitsOf(Family family) {
    return habits.computeIfAbsent(family, unused -> new Habits(family, script));
  }

  /** Whether a refusal that history does not have is the proposal's doing. */
  boolean isNewRefusal(Family family, Chargeable asked) {
    return history != null && (!history.of(family).isBlocked() || judge.wasRoomFor(asked, stage));
  }

  private void play(Step step) {
    if (step instanceof Step.Reach reach) {
      reach(reach);
    } else if (step instanceof Step.Create create) {
      create(create);
    } else if (step instanceof Step.Desire desire) {
      controllers.desire(desire);
    } else if (step instanceof Step.Update update) {
      update(update);
    } else if (step instanceof Step.Actuate actuate) {
      actuate(actuate);
    } else if (step instanceof Step.Complaint complaint) {
      complain(complaint);
    } else if (step instanceof Step.Leak leak) {
      stage.leak(leak.object());
    } else if (step instanceof Step.Enforce enforce) {
      judge.enforce(enforce.policies(), stage);
      stage.waitingRoom().review();
    }
  }

  private void create(Step.Create request) {
    Life life = request.life();
    Controller controller = controllers.of(life);
    boolean superseded = controller != null && controller.isActing() && !life.opening;
    if (superseded || instances[life.index] != null) {
      return;
    }
    if (life.opening && Math.min(life.finishedAt, life.deletedAt) <= script.start()) {
      keepAsItWas(life);
      return;
    }
    Ruling ruling = judge.create(request, stage);
    if (!request.wasAdmitted() && Refusals.isPassing(request.refusal())) {
      return;
    }
    if (!ruling.isAdmitted() || judge.concerns(life.kind)) {
      stage.decided(life.owner, request.name(), Operation.CREATE, ruling);
    }
    if (controller == null) {
      strays.decided(request, ruling);
    } else {
      decided(controller, request, ruling);
    }
  }

  /** A pod that is on its way out when the window opens will not be made again. */
  private void keepAsItWas(Life life) {
    Chargeable stored = Objects.requireNonNull(life.stored);
    Instance pod = life.finishedAt <= script.start()
        ? stage.storeFinished(life.owner, life.name, stored)
        : stage.store(life.owner, life.name, true, stored);
    pod.scripted = true;
    instances[life.index] = pod;
  }

  private void decided(Controller controller, Step.Create request, Ruling ruling) {
    Life life = request.life();
    if (!ruling.isAdmitted()) {
      controller.refused(request.wasAdmitted());
      if (request.wasAdmitted()) {
        controller.takeOverAfterRefusal(life.asked);
      }
    } else if (request.wasAdmitted()) {
      Instance object = store(life, ruling.object());
      object.scripted = true;
      controller.own(object);
    } else {
      controller.experience().newlyAdmitted += Math.max(1, controller.missing());
      Instance object = stage.store(life.owner, request.name(), life.isPod(), ruling.object());
      object.revision = life.revision;
      controller.takeOver();
      controller.own(object);
      if (object.isPod) {
        controller.start(object);
      }
    }
  }

  Instance store(Life life, Chargeable object) {
    Instance instance = stage.store(life.owner, life.name, life.isPod(), object);
    instance.revision = life.revision;
    instances[life.index] = instance;
    return instance;
  }

  private void complain(Step.Complaint complaint) {
    Owner owner = complaint.owner();
    Controller controller = controllers.of(owner);
    if (controller != null && controller.isActing()) {
      return;
    }
    Chargeable asked = controller == null ? null : controller.nextPod(owner);
    Ruling ruling = judge.reconsider(complaint, asked, stage);
    if (controller != null && ruling.isAdmitted()) {
      controller.experience().newlyAdmitted += Math.max(1, controller.missing());
      controller.takeOver();
      return;
    }
    stage.decided(owner, complaint.name(), Operation.CREATE, ruling);
    stage
        .of(owner.family())
        .assume(
            asked == null
                ? "its refusals are known only from Events, which do not show the pod, so they stand"
                : "its refusals are known only from Events, so the refused pod is taken from its template");
    if (controller != null) {
      controller.refused(false);
    }
  }

  private void update(Step.Update request) {
    Instance subject = instances[request.life().index];
    if (subject == null || subject.gone) {
      return;
    }
    Ruling ruling = judge.update(request, subject, stage);
    if (!request.wasAdmitted() && Refusals.isPassing(request.refusal())) {
      return;
    }
    if (!ruling.isAdmitted() || judge.concerns(request.life().kind)) {
      stage.decided(subject.owner, subject.name, request.operation(), ruling);
    }
    Experience experience = stage.of(subject.owner.family());
    if (ruling.isAdmitted()) {
      stage.replace(subject, ruling.object());
      experience.newlyAdmitted += request.wasAdmitted() ? 0 : 1;
    } else {
      experience.newlyDenied += request.wasAdmitted() ? 1 : 0;
    }
  }

  private void actuate(Step.Actuate step) {
    Instance subject = instances[step.life().index];
    if (subject != null && subject.object instanceof Pod pod) {
      boolean asRecorded = history == null || pod.spec().equals(step.result().spec());
      stage.replace(
          subject, asRecorded ? step.result() : Resizes.following(step.result(), pod, pod));
    }
  }

  private void reach(Step.Reach step) {
    Life life = step.life();
    Instance object = instances[life.index];
    Controller controller = life.isPod() ? controllers.of(life) : null;
    boolean modelled = controller != null && controller.isActing() && !controller.leavesPodsAlone();
    boolean planned = step.milestone() == Milestone.DELETED && !step.unplanned();
    if (object == null || !object.scripted) {
      if (controller != null && modelled && step.unplanned()) {
        controller.disrupt();
      } else if (step.milestone() == Milestone.DELETED && life.owner.keepsPods()) {
        strays.giveUp(life);
      }
    } else if (modelled && planned && object.isActive() && object.controller != null) {
      object.scripted = false;
    } else {
      stage.reach(object, step.milestone());
    }
    if (step.milestone() == Milestone.GONE) {
      instances[life.index] = null;
    }
  }
}
