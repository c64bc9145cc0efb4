package dev.headroom.admission;

import dev.headroom.admission.Violation.Invalid;
import java.util.ArrayList;
import java.util.List;

/** Validation of one entry in a resource list. */
final class FieldChecks {
  private FieldChecks() {}

  static List<Invalid> anyName(String path, String name) {
    return name(path, name, true, "");
  }

  static List<Invalid> quotaName(String path, String name) {
    boolean suits = name.contains("/") || ResourceNames.isStandardQuotaKey(name);
    return name(path, name, suits, "must be a standard resource for quota");
  }

  static List<Invalid> containerName(String path, String name) {
    if (name.contains("/")) {
      boolean suits = ResourceNames.isNative(name) || isWellFormedExtended(name);
      return name(path, name, suits, "doesn't follow extended resource name standard");
    }
    boolean suits = ResourceNames.isBasic(name) || ResourceNames.isHugePages(name);
    return name(path, name, suits, "must be a standard resource for containers");
  }

  static List<Invalid> podName(String path, String name) {
    List<Invalid> problems = anyName(path, name);
    if (!problems.isEmpty() || ResourceNames.isPodLevel(name)) {
      return problems;
    }
    return List.of(new Invalid(
        path,
        "Unsupported value: \"" + name
            + "\": supported values: \"cpu\", \"hugepages-\", \"memory\""));
  }

  private static List<Invalid> name(String path, String name, boolean suits, String otherwise) {
    List<Invalid> problems = new ArrayList<>(NameSyntax.ofQualified(path, name));
    if (problems.isEmpty()
        && !name.contains("/")
        && !name.equals(ResourceNames.STORAGE)
        && !ResourceNames.isStandardQuotaKey(name)) {
      problems.add(
          Invalid.value(path, name, "must be a standard resource type or fully qualified"));
    }
    if (!suits) {
      problems.add(Invalid.value(path, name, otherwise));
    }
    return problems;
  }

  static List<Invalid> amount(String path, String name, Quantity amount) {
    List<Invalid> problems = new ArrayList<>();
    if (amount.signum() < 0) {
      problems.add(Invalid.value(path, amount, "must be greater than or equal to 0"));
    }
    boolean counts = ResourceNames.COUNT_KEYS.contains(name) || isWellFormedExtended(name);
    if (counts && !amount.isWhole()) {
      problems.add(Invalid.value(path, amount, "must be an integer"));
    }
    return problems;
  }

  static List<Invalid> hugePages(String path, String name, Quantity amount) {
    if (!ResourceNames.isHugePages(name) || isWholePages(name, amount)) {
      return List.of();
    }
    return List.of(
        Invalid.value(path, amount, amount + " is not positive integer multiple of " + name));
  }

  private static boolean isWellFormedExtended(String name) {
    return ResourceNames.isExtended(name)
        && NameSyntax.ofQualified("", ResourceNames.REQUESTS + name).isEmpty();
  }

  private static boolean isWholePages(String name, Quantity amount) {
    try {
      Quantity page = Quantity.parse(name.substring(ResourceNames.HUGE_PAGES.length()));
      return page.signum() > 0
          && page.isWhole()
          && amount.roundedToUnits().value().remainder(page.value()).signum() == 0;
    } catch (IllegalArgumentException noPageSize) {
      return false;
    }
  }
}
