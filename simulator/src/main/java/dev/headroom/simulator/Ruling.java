package dev.headroom.simulator;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Verdict;
import dev.headroom.admission.Violation;
import java.util.List;
import java.util.Objects;

/** A replay's answer to one request: the object as stored or as refused, and why it was refused. */
record Ruling(Chargeable object, List<Violation> refusal) {
  static Ruling of(Verdict verdict) {
    return new Ruling(
        verdict.object(), verdict instanceof Verdict.Denied no ? no.violations() : List.of());
  }

  static Ruling recorded(Step.Request request) {
    Life life = request.life();
    Chargeable object = request instanceof Step.Update update
        ? update.result()
        : request.wasAdmitted() ? Objects.requireNonNull(life.stored) : life.asked;
    return new Ruling(object, request.refusal());
  }

  boolean isAdmitted() {
    return refusal.isEmpty();
  }

  String message(String name) {
    return isAdmitted() ? "admitted" : new Verdict.Denied(object, refusal).message(name);
  }
}
