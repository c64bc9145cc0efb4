package dev.headroom.admission;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a LimitRange's defaults, and undoes them from the annotation that lists them. */
final class LimitDefaults {
  private static final String NOTE = "LimitRanger plugin set: ";
  private static final Pattern CLAUSE =
      Pattern.compile("(.+) (request|limit) for (?:init )?container (\\S+)");

  private LimitDefaults() {}

  static Pod apply(Pod submitted, List<LimitRange> limitRanges) {
    Pod pod = submitted;
    for (LimitRange range : limitRanges) {
      Requirements defaults = range.containerDefaults();
      List<String> clauses = new ArrayList<>();
      for (Container container : pod.spec().containers()) {
        Requirements stated = container.resources();
        note(clauses, container, "request", stated.requests(), defaults.requests());
        note(clauses, container, "limit", stated.limits(), defaults.limits());
      }
      if (!clauses.isEmpty()) {
        PodSpec filled = pod.spec()
            .withEachContainer(each -> each.withResources(each.resources().orElse(defaults)));
        pod = new Pod(filled, pod.status(), NOTE + String.join("; ", clauses));
      }
    }
    return pod;
  }

  private static void note(
      List<String> clauses, Container container, String field, Resources own, Resources defaults) {
    Resources filled = defaults.only(name -> !own.has(name));
    if (!filled.isEmpty()) {
      clauses.add(String.join(", ", filled.names()) + " " + field + " for "
          + (container.isInit() ? "init container " : "container ") + container.name());
    }
  }

  static PodSpec undo(PodSpec stored, String note) {
    if (!note.startsWith(NOTE)) {
      return stored;
    }
    PodSpec spec = stored;
    for (String text : note.substring(NOTE.length()).split("; ", -1)) {
      Matcher clause = CLAUSE.matcher(text);
      if (clause.matches()) {
        spec = spec.withEachContainer(
            each -> each.name().equals(clause.group(3)) ? without(each, clause) : each);
      }
    }
    return spec;
  }

  private static Container without(Container container, Matcher clause) {
    List<String> filled = List.of(clause.group(1).split(", ", -1));
    Requirements all = container.resources();
    Requirements stated = all.only(name -> !filled.contains(name));
    return container.withResources(
        clause.group(2).equals("request")
            ? new Requirements(stated.requests(), all.limits())
            : new Requirements(all.requests(), stated.limits()));
  }
}
