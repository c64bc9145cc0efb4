package dev.headroom.admission;

import dev.headroom.admission.Violation.Invalid;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The API server's validation of a LimitRange, after it has derived its defaults. */
final class LimitRangeValidation {
  private static final List<String> TYPES =
      List.of(LimitRange.CONTAINER, LimitRange.POD, LimitRange.CLAIM);

  private final String path;
  private final LimitRange.Item item;
  private final List<Invalid> problems;

  private LimitRangeValidation(String path, LimitRange.Item item, List<Invalid> problems) {
    this.path = path;
    this.item = item;
    this.problems = problems;
  }

  static List<Invalid> problems(LimitRange range) {
    List<Invalid> problems = new ArrayList<>(NameSyntax.ofObject(range.name()));
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < range.items().size(); i++) {
      LimitRange.Item item = range.items().get(i);
      String path = "spec.limits[" + i + "].";
      List<Invalid> misspelt = NameSyntax.ofQualified(path + "type", item.type());
      problems.addAll(misspelt);
      if (misspelt.isEmpty() && !TYPES.contains(item.type()) && !item.type().contains("/")) {
        problems.add(Invalid.value(
            path + "type", item.type(), "must be a standard limit type or fully qualified"));
      }
      if (!seen.add(item.type())) {
        problems.add(new Invalid(path + "type", "Duplicate value: \"" + item.type() + "\""));
      }
      new LimitRangeValidation(path, item, problems).check();
    }
    return problems;
  }

  private void check() {
    Requirements defaults = item.defaults();
    names("max", item.max());
    names("min", item.min());
    defaults("default", defaults.limits());
    defaults("defaultRequest", defaults.requests());
    Resources bounds = item.min().orElse(item.max());
    if (item.type().equals(LimitRange.CLAIM) && !bounds.has(ResourceNames.STORAGE)) {
      problems.add(new Invalid(
          path + "limits",
          "Required value: either minimum or maximum storage value is required, but neither was"
              + " provided"));
    }
    names("maxLimitRequestRatio", item.maxRatio());
    Resources all = bounds.orElse(item.maxRatio());
    if (!item.type().equals(LimitRange.POD)) {
      all = all.orElse(defaults.limits()).orElse(defaults.requests());
    }
    all.names().forEach(this::order);
  }

  private void defaults(String field, Resources list) {
    if (!item.type().equals(LimitRange.POD)) {
      names(field, list);
    } else if (!list.isEmpty()) {
      problems.add(
          new Invalid(path + field, "Forbidden: may not be specified when `type` is 'Pod'"));
    }
  }

  private void names(String field, Resources list) {
    boolean ofContainers =
        item.type().equals(LimitRange.CONTAINER) || item.type().equals(LimitRange.POD);
    for (String name : list.names()) {
      String entry = entry(field, name);
      problems.addAll(
          ofContainers ? FieldChecks.containerName(entry, name) : FieldChecks.anyName(entry, name));
    }
  }

  private record Value(String label, @Nullable Quantity amount) {}

  private void order(String name) {
    Requirements defaults =
        item.type().equals(LimitRange.POD) ? Requirements.NONE : item.defaults();
    Quantity request = defaults.requests().get(name);
    Quantity limit = defaults.limits().get(name);
    Value min = new Value("min", item.min().get(name));
    Value max = new Value("max", item.max().get(name));
    Value defaultRequest = new Value("default request", request);
    String requestPath = entry("defaultRequest", name);
    ordered(entry("min", name), min, min, max);
    ordered(requestPath, defaultRequest, min, defaultRequest);
    ordered(requestPath, defaultRequest, defaultRequest, max);
    ordered(requestPath, defaultRequest, defaultRequest, new Value("default limit", limit));
    ordered(entry("default", name), min, min, new Value("default", limit));
    ordered(entry("default", name), max, new Value("default", limit), max);
    ratio(name, min.amount(), max.amount());
    if (request != null
        && limit != null
        && !ResourceNames.isOvercommittable(name)
        && !request.equals(limit)) {
      problems.add(Invalid.value(
          requestPath,
          request,
          "default value %s must equal to defaultRequest value %s in %s"
              .formatted(limit, request, name)));
    }
  }

  private void ordered(String entry, Value quoted, Value low, Value high) {
    if (low.amount() != null && high.amount() != null && low.amount().exceeds(high.amount())) {
      problems.add(Invalid.value(
          entry,
          String.valueOf(quoted.amount()),
          "%s value %s is greater than %s value %s"
              .formatted(low.label(), low.amount(), high.label(), high.amount())));
    }
  }

  private void ratio(String name, @Nullable Quantity min, @Nullable Quantity max) {
    Quantity ratio = item.maxRatio().get(name);
    if (ratio == null) {
      return;
    }
    String entry = entry("maxLimitRequestRatio", name);
    if (Quantity.ONE.exceeds(ratio)) {
      problems.add(Invalid.value(entry, ratio, "ratio " + ratio + " is less than 1"));
    }
    if (min != null && max != null && !min.isZero()) {
      double widest = LimitChecks.millis(max) / LimitChecks.millis(min);
      if (LimitChecks.millis(ratio) / 1000 > widest) {
        problems.add(Invalid.value(
            entry,
            ratio,
            "ratio " + ratio + " is greater than max/min = " + LimitChecks.sixDecimals(widest)));
      }
    }
  }

  private String entry(String field, String name) {
    return path + field + "[" + name + "]";
  }
}
