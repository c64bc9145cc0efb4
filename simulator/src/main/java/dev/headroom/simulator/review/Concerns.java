package dev.headroom.simulator.review;

import static dev.headroom.simulator.review.ReviewWords.amount;

import dev.headroom.admission.BudgetTerms;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Reason;
import dev.headroom.admission.ResourceNames;
import dev.headroom.admission.Resources;
import dev.headroom.analysis.Words;
import dev.headroom.analysis.denials.DenialTotal;
import dev.headroom.analysis.denials.TimeSpan;
import dev.headroom.analysis.usage.Fullness;
import dev.headroom.history.Phrases;
import dev.headroom.history.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what to act on in one namespace or budget, whose window is {@code length} microseconds long. */
record Concerns(String cluster, @Nullable String namespace, List<ReviewItem> items, long length) {
  /** A shorter window may have missed the busy hours. */
  static final long SHORTEST_FOR_HOARDING = Times.DAY;

  private static final int HOARDING_PERCENT = 50;
  private static final int NAMED_WORKLOADS = 2;

  static List<Concern> of(BudgetReview budget) {
    Concerns all = new Concerns(budget.cluster(), null, budget.items(), budget.length());
    return budget.sharing() == BudgetTerms.Sharing.ALLOTTED
        ? all.ofAllotted(budget.budget(), budget.allotted())
        : all.ofLimits();
  }

  /** Such a budget limits what it gives out, however little of that is used. */
  private List<Concern> ofAllotted(String budget, Resources allotted) {
    Function<ReviewItem, Fullness> given =
        item -> new Fullness(allotted.orZero(item.resource()), Objects.requireNonNull(item.hard()));
    List<ReviewItem> kept = items.stream()
        .filter(item -> given.apply(item).percent() < HOARDING_PERCENT)
        .toList();
    List<Concern> all = new ArrayList<>();
    new Concerns(cluster, null, kept, length).hoarding(budget).ifPresent(all::add);
    List<ReviewItem> spent = items.stream()
        .filter(item -> isNearlyFull(allotted.orZero(item.resource()), item.hard()))
        .toList();
    if (!spent.isEmpty()) {
      List<String> shares = spent.stream()
          .map(item -> share(item, allotted.orZero(item.resource())))
          .toList();
      all.add(concern(
          Concern.Kind.RUNNING_OUT,
          budget,
          resourcesOf(spent),
          "Has given out " + Words.list(shares) + " as its namespaces' quotas.",
          0));
    }
    return all;
  }

  private static String share(ReviewItem item, Quantity part) {
    return amount(item.resource(), part) + " of " + amount(item.resource(), item.hard()) + " "
        + item.resource();
  }

  private List<Concern> ofLimits() {
    return items.stream()
        .flatMap(item -> Stream.ofNullable(item.quota()))
        .distinct()
        .flatMap(quota -> Stream.concat(runningOut(quota).stream(), hoarding(quota).stream()))
        .toList();
  }

  /** {@code unpooled} are the namespace's sums, or none if a budget limits its CPU or memory. */
  List<Concern> all(List<DenialTotal> denials, List<ReviewItem> unpooled) {
    List<Concern> all = new ArrayList<>(ofLimits());
    for (DenialTotal total : denials) {
      Reason reason = total.subject().reason();
      if (reason != null && (total.attempts() > 0 || !total.blockedNow().isEmpty())) {
        all.add(denied(total, reason));
      }
    }
    if (denials.stream().noneMatch(total -> total.latest().reason().isOfQuota())) {
      noQuota(unpooled).ifPresent(all::add);
    }
    return all;
  }

  private Concern denied(DenialTotal total, Reason reason) {
    String policy = total.subject().policy();
    Duration blocked = TimeSpan.covered(total.blocked());
    boolean now = !total.blockedNow().isEmpty();
    String count = total.attempts() == 0
        ? "denied before this window"
        : (total.atLeast() ? "at least " : "") + Phrases.count(total.attempts(), "denial");
    String summary = Words.sentence(count + " " + why(reason, total)
            + (blocked.isZero() ? "" : "; blocked for " + Phrases.duration(blocked)))
        + (now
            ? " Waiting: " + Phrases.first(NAMED_WORKLOADS, total.blockedNow()) + "."
            : " The last was at " + Phrases.time(total.last()) + ".");
    if (reason == Reason.QUOTA_EXCEEDED) {
      summary += advice(
          itemsOf(policy)
              .filter(item -> total.resources().contains(item.resource()))
              .toList(),
          1);
    }
    return concern(
        now ? Concern.Kind.HURTING : Concern.Kind.DENIED,
        policy,
        total.resources(),
        summary,
        blocked.toMillis() / 1000.0);
  }

  private static String why(Reason reason, DenialTotal total) {
    String resources = Words.list(total.resources());
    return switch (reason) {
      case QUOTA_EXCEEDED -> "for lack of " + resources;
      case QUOTA_MUST_SPECIFY ->
        "for not stating " + resources + ", which more quota will not mend";
      case QUOTA_SCOPE_REQUIRED -> "for lack of a quota with the right scope";
      case QUOTA_STATUS_UNKNOWN -> "while the quota was not counted yet";
      case QUOTA_CONFLICT, QUOTA_TIMEOUT -> "while the API server could not update the quota";
      case LIMIT_MIN, LIMIT_MAX, LIMIT_RATIO -> "for breaking a LimitRange's bounds";
      case REQUEST_ABOVE_LIMIT -> "for a request above the default limit";
      case RESIZE_INFEASIBLE -> "of a resize that the node could not make";
    };
  }

  /** What is blocked now has a concern already. */
  private Optional<Concern> runningOut(String quota) {
    List<ReviewItem> tight = itemsOf(quota)
        .filter(item ->
            !item.blockedNow() && (item.fillsSoon() || isNearlyFull(item.used(), item.hard())))
        .toList();
    return tight.stream()
        .map(item -> Objects.requireNonNullElse(item.daysToFull(), 0.0))
        .min(Comparator.naturalOrder())
        .map(days -> concern(
            Concern.Kind.RUNNING_OUT,
            quota,
            resourcesOf(tight),
            tight.stream().map(Concerns::tightness).collect(Collectors.joining(" "))
                + advice(tight, 1),
            -days));
  }

  private static boolean isNearlyFull(Quantity taken, @Nullable Quantity hard) {
    return hard != null && !hard.isZero() && new Fullness(taken, hard).choose(false, true, true);
  }

  private static String tightness(ReviewItem item) {
    String key = item.resource();
    Quantity hard = Objects.requireNonNull(item.hard());
    Quantity perDay = item.trendPerDay();
    if (perDay == null || item.daysToFull() == null) {
      return key + " is at " + new Fullness(item.used(), hard).percent() + "% of "
          + amount(key, hard) + ".";
    }
    long days = Math.round(item.daysToFull());
    return key + " grows by " + amount(key, perDay) + " a day, and reaches " + amount(key, hard)
        + (days == 0 ? " about now." : " in about " + Phrases.count(days, "day") + ".") + " In "
        + ReviewItem.SOON_DAYS + " days it would need " + amount(key, item.expectedPeak()) + ".";
  }

  private Optional<Concern> hoarding(String quota) {
    List<ReviewItem> roomy = itemsOf(quota)
        .filter(item -> length >= SHORTEST_FOR_HOARDING && isHoarded(item))
        .toList();
    if (roomy.isEmpty()) {
      return Optional.empty();
    }
    List<String> peaks = roomy.stream().map(item -> share(item, item.peak())).toList();
    return Optional.of(concern(
        Concern.Kind.HOARDING,
        quota,
        resourcesOf(roomy),
        "Never held more than " + Words.list(peaks) + "." + advice(roomy, -1),
        0));
  }

  private static boolean isHoarded(ReviewItem item) {
    return item.isRequest()
        && item.hard() != null
        && !item.hard().isZero()
        && new Fullness(item.expectedPeak(), item.hard()).percent() < HOARDING_PERCENT
        && !item.atLeast()
        && item.denials() == 0
        && (item.change() == null || item.change().signum() < 0);
  }

  private Optional<Concern> noQuota(List<ReviewItem> sums) {
    boolean limited = sums.stream()
        .anyMatch(sum -> sum.hard() != null
            && ResourceNames.isCpuOrMemory(ResourceNames.resourceOf(sum.resource())));
    List<ReviewItem> held =
        sums.stream().filter(sum -> sum.hard() == null && !sum.peak().isZero()).toList();
    if (limited || String.valueOf(namespace).startsWith("kube-") || held.isEmpty()) {
      return Optional.empty();
    }
    List<String> peaks = held.stream()
        .map(sum -> amount(sum.resource(), sum.peak()) + " " + sum.resource())
        .toList();
    return Optional.of(concern(
        Concern.Kind.NO_QUOTA,
        null,
        resourcesOf(held),
        "No quota on record limits CPU or memory. Held up to " + Words.list(peaks) + "."
            + advice(held, 1),
        0));
  }

  /** The recommended figures that set a limit or move it this way, unless a trend soon passes them. */
  private static String advice(List<ReviewItem> about, int direction) {
    List<String> figures = about.stream()
        .filter(item -> item.recommended() != null
            && !item.expectedPeak().exceeds(item.recommended())
            && (item.change() == null || item.change().signum() == direction))
        .map(item -> item.resource() + "=" + item.recommended())
        .toList();
    return figures.isEmpty() ? "" : " Recommended: " + String.join(", ", figures) + ".";
  }

  private Stream<ReviewItem> itemsOf(@Nullable String quota) {
    return items.stream().filter(item -> Objects.equals(item.quota(), quota));
  }

  private static List<String> resourcesOf(List<ReviewItem> some) {
    return some.stream().map(ReviewItem::resource).toList();
  }

  private Concern concern(
      Concern.Kind kind,
      @Nullable String policy,
      List<String> resources,
      String summary,
      double urgency) {
    return new Concern(kind, cluster, namespace, policy, resources, summary, urgency);
  }
}
