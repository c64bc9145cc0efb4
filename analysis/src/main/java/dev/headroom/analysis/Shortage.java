package dev.headroom.analysis;

import dev.headroom.admission.Chargeable;
import dev.headroom.admission.Policies;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Resources;
import dev.headroom.admission.Violation.Exceeded;
import dev.headroom.analysis.DenialDetail.Shortfall;
import dev.headroom.history.Kinds;
import java.util.List;

/** Why an object did not fit in a quota. */
enum Shortage {
  /** The message was cut off before its figures. */
  UNSTATED,
  NEVER_FITS,
  STALE_STATUS,
  SURGE,
  FULL_NOW;

  static Shortage of(Exceeded exceeded, Case denial) {
    if (exceeded.limited().isEmpty()) {
      return UNSTATED;
    }
    if (!tooLarge(exceeded, denial).isEmpty()) {
      return NEVER_FITS;
    }
    Resources counted = denial.scene().counted();
    if (counted.size() == exceeded.requested().size()
        && counted.names().stream().allMatch(key -> fitsBeside(counted, exceeded, key))) {
      return STALE_STATUS;
    }
    return denial.scene().isSurge() && denial.party().kind().equals(Kinds.POD) ? SURGE : FULL_NOW;
  }

  private static boolean fitsBeside(Resources used, Exceeded exceeded, String key) {
    return !used.orZero(key)
        .plus(exceeded.requested().orZero(key))
        .exceeds(exceeded.limited().orZero(key));
  }

  /** What the object needs of the keys whose whole limit is too small for it. */
  static Resources tooLarge(Exceeded exceeded, Case denial) {
    // For a resize the message gives only the increase.
    Chargeable before = denial.scene().before();
    Resources held = before == null ? Resources.NONE : before.charge().amounts();
    Resources whole = exceeded.requested().mapped((key, more) -> more.plus(held.orZero(key)));
    return whole.only(key -> whole.orZero(key).exceeds(exceeded.limited().orZero(key)));
  }

  String cause(Exceeded exceeded, Case denial) {
    String quota = "quota " + exceeded.policy();
    String needs =
        denial.subject() + " needs " + exceeded.requested() + inflation(exceeded, denial);
    Resources left =
        exceeded.limited().minus(exceeded.used()).mapped((key, room) -> room.max(Quantity.ZERO));
    return switch (this) {
      case UNSTATED -> denial.subject() + " does not fit in what is left of " + quota;
      case NEVER_FITS -> {
        Resources large = tooLarge(exceeded, denial);
        yield denial.subject() + " can never fit, however long it waits: it needs " + large
            + inflation(exceeded, denial) + " and " + quota + " allows "
            + exceeded.limited().only(large::has) + " in all";
      }
      case STALE_STATUS ->
        "the status of " + quota + " was stale: it reported " + exceeded.used()
            + " in use when its objects added up to " + denial.scene().counted()
            + ", which leaves room for " + denial.subject();
      case SURGE ->
        "the rollout's surge does not fit: the replicas do, but the extra pod needs "
            + exceeded.requested() + " and " + quota + " has only " + left + " left"
            + holders(denial);
      case FULL_NOW ->
        quota + " was full at that moment: " + needs + " with only " + left + " left"
            + holders(denial);
    };
  }

  private static String holders(Case denial) {
    for (Shortfall shortfall : denial.scene().shortfalls()) {
      if (!shortfall.holders().isEmpty()) {
        List<String> largest = shortfall.holders().stream()
            .limit(3)
            .map(holder -> holder.workload() + " held " + holder.amount()
                + (holder.terminating() == 0 ? "" : " (" + holder.terminating() + " terminating)"))
            .toList();
        return "; of its " + shortfall.resource() + "=" + shortfall.limited() + ", "
            + Words.list(largest);
      }
    }
    return "";
  }

  private static String inflation(Exceeded exceeded, Case denial) {
    if (!denial.reproduced() || denial.request() == null || denial.request().before() != null) {
      return "";
    }
    Resources stated = denial.request().defaulted(Policies.NONE).charge().amounts();
    Resources own = exceeded.requested().mapped((key, asked) -> stated.orZero(key));
    Resources inflated = own.only(key -> exceeded.requested().orZero(key).exceeds(own.orZero(key)));
    return inflated.isEmpty() ? "" : " (it states " + inflated + "; defaults add the rest)";
  }

  String advice(Exceeded exceeded) {
    String quota = "quota " + exceeded.policy();
    return switch (this) {
      case UNSTATED -> "Compare Used with Hard in " + quota + ", then free some of it or raise it.";
      case NEVER_FITS -> "Ask for less, or raise " + quota + "; freeing room will not help.";
      case STALE_STATUS ->
        "No larger quota is needed: the quota controller recounts within five minutes, or at once"
            + " when spec.hard changes.";
      case SURGE ->
        "Raise " + quota + " by one pod, or roll out with maxSurge 0 and maxUnavailable 1; waiting"
            + " helps only if another workload frees room.";
      case FULL_NOW ->
        "Wait for room, free some, or raise " + quota + " to at least "
            + exceeded.used().plus(exceeded.requested()) + ".";
    };
  }
}
