package dev.headroom.analysis;

import dev.headroom.analysis.Happening.Proof;
import dev.headroom.analysis.Happening.Refusal;
import dev.headroom.analysis.Happening.ShortLife;
import dev.headroom.history.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds hot loops. It keeps one window of attempts for each active workload, and each past storm. */
final class Loops {
  private final StormRules rules;
  private final long quiet;
  private final long idle;

  /** The one with the oldest last attempt comes first. */
  private final Map<Loop.Key, Loop> active = new LinkedHashMap<>();

  private final List<Loop.Spell> past = new ArrayList<>();

  Loops(StormRules rules) {
    this.rules = rules;
    this.quiet = Times.micros(rules.quiet());
    this.idle = Math.max(quiet, Times.micros(rules.window()));
  }

  /** Whether any storm changed. */
  boolean accept(Happening happening) {
    if (happening instanceof ShortLife life) {
      long time = life.time();
      return add(
          new Loop.Key(Storm.Kind.CHURN, life.workload()),
          new Loop.Beat(time, time, 1, life.workload(), life.user(), null, life.failed(), false));
    }
    if (!(happening instanceof Refusal refusal)
        || refusal.proof().source() == DenialDetail.Source.CONDITION) {
      return false;
    }
    Proof proof = refusal.proof();
    String workload = refusal.party().workload();
    String user =
        proof.source() == DenialDetail.Source.AUDIT_LOG ? proof.fact().actor().user() : "";
    boolean byUser = refusal.party().controller() == null && !user.isEmpty();
    Group.Key denied = refusal.groups().get(0);
    return add(
        new Loop.Key(Storm.Kind.RETRY, byUser ? user : workload),
        new Loop.Beat(
            proof.first(),
            refusal.time(),
            proof.count(),
            workload,
            user,
            denied,
            false,
            proof.isHearsay()));
  }

  private boolean add(Loop.Key key, Loop.Beat beat) {
    Loop loop = active.remove(key);
    if (loop != null && loop.isStorming() && beat.first() - loop.last() >= quiet) {
      past.add(loop.spell());
      loop = null;
    }
    if (loop == null) {
      loop = new Loop(key, rules);
    }
    retireBefore(beat.time() - idle);
    loop.add(beat);
    active.put(key, loop);
    return loop.isStorming();
  }

  private void retireBefore(long time) {
    for (Iterator<Loop> oldest = active.values().iterator(); oldest.hasNext(); ) {
      Loop loop = oldest.next();
      if (loop.last() > time) {
        return;
      }
      oldest.remove();
      if (loop.isStorming()) {
        past.add(loop.spell());
      }
    }
  }

  /** In the order in which they began. */
  List<Loop.Spell> spells() {
    return Stream.concat(
            past.stream(), active.values().stream().filter(Loop::isStorming).map(Loop::spell))
        .sorted(Comparator.comparingLong(Loop.Spell::start))
        .toList();
  }

  void forgetBefore(long time) {
    retireBefore(time - idle);
    past.removeIf(spell -> spell.last().time() < time);
  }

  Loops copy() {
    Loops copy = new Loops(rules);
    active.forEach((key, loop) -> copy.active.put(key, new Loop(loop)));
    copy.past.addAll(past);
    return copy;
  }
}
