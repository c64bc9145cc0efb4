package dev.headroom.simulator;

import static dev.headroom.simulator.Story.exceeded;
import static dev.headroom.simulator.Story.quota;
import static dev.headroom.simulator.Story.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.admission.AddOn;
import dev.headroom.admission.Budget;
import dev.headroom.admission.BudgetTerms;
import dev.headroom.admission.NamespaceSelector;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Resources;
import dev.headroom.history.Answers;
import dev.headroom.history.BadInputException;
import dev.headroom.history.Fact;
import dev.headroom.history.MemoryHistory;
import dev.headroom.history.Namespace;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.Scope;
import dev.headroom.history.Times;
import dev.headroom.simulator.review.BudgetReview;
import dev.headroom.simulator.review.Concern;
import dev.headroom.simulator.review.ReportQuery;
import dev.headroom.simulator.review.Review;
import dev.headroom.simulator.review.ReviewColumn;
import dev.headroom.simulator.review.ReviewCsv;
import dev.headroom.simulator.review.ReviewItem;
import dev.headroom.workloads.BudgetKinds;
import dev.headroom.workloads.Kinds;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
  private static final int HOUR = 3600;
  private static final int DAY = 24 * HOUR;

  private static Review review(@Nullable String groupBy, @Nullable String price, List<Fact> facts) {
    return Answers.from(new MemoryHistory(facts))
        .ask(new ReportQuery(Scope.EVERYTHING, groupBy, price, 20, false));
  }

  private static Review review(Story story) {
    return review(null, null, story.facts());
  }

  private static Story runs(Story story, String pod, String requests, int from, int to) {
    return story.at(from).pod(pod, null, spec(requests)).at(to).end(Kinds.POD, pod);
  }

  private static Story ofTeam(String team) {
    return new Story()
        .set(Kinds.NAMESPACE, "shop", null, new Namespace(new TreeMap<>(Map.of("team", team))));
  }

  private static Stream<Fact> movedTo(String namespace, Story story) {
    return story.facts().stream()
        .map(fact -> new Fact(
            new NamespaceId("default", namespace),
            fact.time(),
            fact.id(),
            fact.source(),
            fact.actor(),
            fact.detail()));
  }

  /** 2 cores for 100 hours, and 6 more for 4 of them. */
  private static Story roomy() {
    Story story = Story.ofNewNamespace().policy(quota("requests.cpu=20,requests.memory=8Gi"));
    story.pod("base", null, spec("cpu=2,memory=6Gi"));
    return runs(story, "burst", "cpu=6,memory=0", 10 * HOUR, 14 * HOUR).until(100 * HOUR);
  }

  @Test
  void weighsUseByTimeAndHandsBackWhatRecommendWouldNotKeep() {
    Review review = review(null, "cpu=0.03,memory=0.004", roomy().facts());

    ReviewItem cpu = review.items().get(0);
    assertThat(Stream.of(cpu.hard(), cpu.peak(), cpu.mean(), cpu.p95(), cpu.unused()))
        .map(String::valueOf)
        .containsExactly("20", "8", "2240m", "2", "12");
    assertThat(cpu.recommended())
        .isEqualTo(roomy().recommend(20, false).quota().hard().get("requests.cpu"))
        .hasToString("10");
    assertThat(cpu.cost())
        .hasToString("Cost[reserved=60.000000, requested=6.720000, idle=53.280000]");
    assertThat(review.cost())
        .hasToString("Cost[reserved=63.200000, requested=9.120000, idle=54.080000]");
    assertThat(review.totals().get(0).handBack()).hasToString("10");
    assertThat(review.concerns())
        .extracting(Concern::kind, Concern::resources)
        .containsExactly(tuple(Concern.Kind.HOARDING, List.of("requests.cpu")));
  }

  @Test
  void whatAShortHistoryWouldHandBackIsMarkedAsUnproven() {
    Review hour = roomy()
        .ask(new ReportQuery(
            Scope.EVERYTHING.between(null, Times.instant(Story.EPOCH + Times.HOUR)),
            null,
            null,
            20,
            false));

    assertThat(hour.totals().get(0).unproven())
        .isEqualTo(hour.totals().get(0).handBack())
        .hasToString("17500m");
    assertThat(hour.concerns()).isEmpty();
    assertThat(review(roomy()).totals().get(0).unproven()).isEqualTo(Quantity.ZERO);
  }

  @Test
  void countsOverlappingQuotasOnceInTheTotals() {
    Story story = roomy().at(0).policy(Quota.of("wide", Resources.parse("cpu=50")));

    Review review = review(null, "cpu=0.03", story.facts());

    assertThat(review.items())
        .extracting(ReviewItem::quota)
        .containsExactly("compute", "compute", "wide");
    assertThat(review.totals().get(0).hard()).hasToString("20");
    assertThat(review.cost().reserved()).isEqualByComparingTo("60");
  }

  @Test
  void timesEachWaitFromItsFirstDenialToTheAdmissionAndCountsOverlapsOnce() {
    Story story =
        Story.ofNewNamespace().policy(quota("requests.cpu=2")).pod("big", null, spec("cpu=2"));
    for (int second = 100; second < 200; second += 10) {
      story.at(second).refused("a", null, spec("cpu=1"), exceeded("a", "1", "2", "2"));
      story.at(second + 5).refused("b", null, spec("cpu=1"), exceeded("b", "1", "2", "2"));
    }
    story.at(200).end(Kinds.POD, "big").at(210).pod("a", null, spec("cpu=1")).end(Kinds.POD, "a");
    ReviewItem during = review(story).items().get(0);

    Review after = review(story.until(1000));

    assertThat(during.blockedNow()).isTrue();
    assertThat(after.items().get(0).denials()).isEqualTo(20);
    assertThat(after.items().get(0).blocked()).hasSeconds(110);
    assertThat(after.concerns()).extracting(Concern::kind).containsExactly(Concern.Kind.DENIED);
  }

  @Test
  void aWaitThatBeganBeforeTheWindowIsNotCalledZeroDenials() {
    Story story = new Story().pod("small", null, spec("cpu=1"));
    List<Fact> facts = story
        .at(5)
        .refused("a", null, spec("cpu=2"), exceeded("a", "2", "7", "8"))
        .facts();
    Instant later = Times.instant(facts.get(facts.size() - 1).time()).plusSeconds(1);

    Review review = Answers.from(new MemoryHistory(facts))
        .ask(new ReportQuery(new Scope(null, null, later, null), null, null, 20, false));

    assertThat(review.concerns().get(0).summary())
        .startsWith("Denied before this window for lack of requests.cpu");
  }

  @Test
  void aQuotaThatOnlyItsDenialsShowIsNotMistakenForNone() {
    Story story = new Story().pod("small", null, spec("cpu=1"));
    story.at(5).refused("a", null, spec("cpu=2"), exceeded("a", "2", "7", "8"));

    Review review = review(story);

    assertThat(review.items())
        .extracting(ReviewItem::quota, ReviewItem::hard, ReviewItem::peak, ReviewItem::atLeast)
        .containsExactly(tuple("compute", Quantity.of(8), Quantity.of(7), true));
    assertThat(review.concerns()).extracting(Concern::kind).containsExactly(Concern.Kind.HURTING);
    assertThat(review.totals().get(0).handBack()).isEqualTo(Quantity.ZERO);
  }

  @Test
  void useThatHistoryDoesNotShowIsNeverCalledHoarding() {
    Quota quota = quota("requests.cpu=20");
    Story story = new Story().pod("small", null, spec("cpu=1"));
    story.policy(
        quota.withStatus(new Quota.Status(quota.hard(), Resources.parse("requests.cpu=5"))));

    Review review = review(story.until(2 * DAY));

    assertThat(review.items().get(0).atLeast()).isTrue();
    assertThat(review.concerns()).isEmpty();
    assertThat(review.notes().toString()).contains("only part of what was held in shop");
  }

  @Test
  void aGroupsPeakIsThatOfItsSumAndADeletedMemberCountsWhileItLived() {
    Story day = runs(ofTeam("red").policy(quota("requests.cpu=10")), "p", "cpu=6", 0, 50);
    Story night = runs(ofTeam("red").policy(quota("cpu=10")), "p", "cpu=5", 50, 100);
    Story gone = runs(ofTeam("red"), "p", "cpu=2", 70, 80).end(Kinds.NAMESPACE, "shop");
    Story stray = new Story().pod("p", null, spec("cpu=1"));
    List<Fact> facts = Stream.of(
            movedTo("day", day),
            movedTo("night", night),
            movedTo("gone", gone),
            movedTo("stray", stray))
        .flatMap(Function.identity())
        .toList();

    Review review = review("team", null, facts);

    assertThat(review.groups())
        .extracting(Review.Group::name, Review.Group::namespaces)
        .containsExactly(tuple("red", List.of("day", "night")), tuple(null, List.of("stray")));
    ReviewItem red = review.groups().get(0).items().get(0);
    assertThat(Stream.of(red.hard(), red.peak(), red.mean()))
        .map(String::valueOf)
        .containsExactly("20", "7", "5700m");
    assertThat(review.items())
        .extracting(ReviewItem::namespace)
        .containsExactly("day", "night", "stray");
    assertThat(review.concerns(Concern.Kind.NO_QUOTA))
        .extracting(Concern::namespace)
        .containsExactly("stray");
  }

  @Test
  void forecastsSteadyGrowthBeneathADailyCycle() {
    Story story = Story.ofNewNamespace().policy(quota("requests.cpu=50"));
    for (int day = 0; day < 20; day++) {
      story.at(day * DAY).pod("kept-" + day, null, spec("cpu=1"));
      runs(story, "noon-" + day, "cpu=20", day * DAY + 3 * HOUR, day * DAY + 6 * HOUR);
    }

    Review review = review(story.until(19 * DAY + 15 * HOUR));

    assertThat(review.items().get(0).trendPerDay()).hasToString("1");
    assertThat(review.items().get(0).daysToFull()).isEqualTo(10.0);
    assertThat(review.concerns())
        .extracting(Concern::kind)
        .containsExactly(Concern.Kind.RUNNING_OUT);
    assertThat(review.totals().get(0).handBack()).isEqualTo(Quantity.ZERO);
  }

  @Test
  void whatATrendWillSoonNeedIsNeitherHoardedNorHandedBack() {
    Story story = Story.ofNewNamespace().policy(quota("requests.cpu=60"));
    IntStream.range(0, 20).forEach(day -> story.at(day * DAY).pod("p" + day, null, spec("cpu=1")));

    Review review = review(story.until(20 * DAY));

    assertThat(review.items().get(0).recommended()).hasToString("24");
    assertThat(review.items().get(0).change()).hasToString("-10");
    assertThat(review.totals().get(0).handBack()).hasToString("10");
    assertThat(review.concerns()).isEmpty();
  }

  @Test
  void aQuotaThatWillSoonBeFullIsNotToBeCut() {
    Story story = Story.ofNewNamespace().policy(quota("requests.cpu=31"));
    IntStream.range(0, 20).forEach(day -> story.at(day * DAY).pod("p" + day, null, spec("cpu=1")));

    Review review = review(story.until(20 * DAY));

    assertThat(Stream.of(ReviewColumn.FULL_IN, ReviewColumn.RECOMMENDED, ReviewColumn.CHANGE))
        .map(column -> column.text(review.items().get(0)))
        .containsExactly("11d", "24 (50 in 30d)", "+19");
    assertThat(review.totals().get(0).needed()).hasToString("19");
  }

  @Test
  void aQuotaWithScopesIsRecommendedItsPeakAndMarginUntilItDenies() {
    Quota scoped = new Quota(
        "compute",
        Resources.parse("requests.cpu=40"),
        List.of("NotTerminating"),
        List.of(),
        Quota.Status.UNCOUNTED);
    Story story =
        Story.ofNewNamespace().policy(scoped).pod("p", null, spec("cpu=5")).until(2 * DAY);

    Review review = review(story);
    Review denied =
        review(story.refused("a", null, spec("cpu=36"), exceeded("a", "36", "5", "40")));

    assertThat(ReviewColumn.RECOMMENDED.text(review.items().get(0))).isEqualTo("6?");
    assertThat(review.totals().get(0).handBack())
        .isEqualTo(review.totals().get(0).unproven())
        .hasToString("34");
    assertThat(denied.items().get(0).recommended()).isNull();
  }

  @Test
  void aPooledBudgetStandsForItsMembersWhileTheirLabelsMakeThemSo() {
    BudgetTerms terms = new BudgetTerms(
        AddOn.CAPSULE,
        "",
        "red",
        BudgetTerms.Sharing.POOLED,
        NamespaceSelector.labelled("team", "red"));
    Quota pool = Quota.of("capsule-red-0", Resources.parse("requests.cpu=10"));
    Story cluster = new Story()
        .set(
            BudgetKinds.of(AddOn.CAPSULE),
            "red",
            null,
            new Budget(terms, List.of(pool), List.of(), Resources.NONE));
    Story first = runs(ofTeam("red").policy(pool), "p", "cpu=6", 0, 40).until(100);
    Story joiner = ofTeam("blue").pod("p", null, spec("cpu=5"));
    joiner
        .at(50)
        .set(Kinds.NAMESPACE, "shop", null, new Namespace(new TreeMap<>(Map.of("team", "red"))));
    joiner
        .at(90)
        .refused(
            "a",
            null,
            spec("cpu=6"),
            exceeded("a", "6", "5", "10").replace("compute", pool.name()));
    List<Fact> facts = Stream.of(
            movedTo("", cluster), movedTo("first", first), movedTo("joiner", joiner))
        .flatMap(Function.identity())
        .toList();

    Review review = review(null, null, facts);

    BudgetReview budget = review.budgets().get(0);
    assertThat(budget.rows())
        .map(row -> budget.whose(row) + " " + row.peak() + " " + row.mean() + " " + row.denials())
        .containsExactly("all 2 6 4900m 1", "first (60%) 6 2400m 0", "joiner (50%) 5 2500m 1");
    assertThat(review.items()).allMatch(item -> item.quota() == null);
    assertThat(review.totals().get(0).hard()).hasToString("10");
    assertThat(review.totals().get(0).withoutQuota()).isEqualTo(Quantity.ZERO);
    assertThat(review.concerns()).extracting(Concern::kind).containsExactly(Concern.Kind.HURTING);
    assertThat(Answers.from(new MemoryHistory(facts))
            .ask(new ReportQuery(Scope.of("first"), null, null, 20, false))
            .budgets())
        .isEqualTo(review.budgets());
  }

  @Test
  void theCsvHasPlainNumbersAndNamesThatStayText() {
    List<Fact> facts = Stream.of("007", "=1+1,\"x\"", "mar-1", "market")
        .flatMap(name -> movedTo(name, roomy()))
        .toList();

    assertThat(ReviewCsv.of(review(null, null, facts)).lines().filter(row -> !row.contains("cpu")))
        .map(row -> row.replaceAll("(,GiB|,unit)((,[^,]*){3}).*", "$1$2"))
        .containsExactly(
            "cluster,namespace,quota,resource,unit,hard,peak,mean",
            "default,'007,compute,requests.memory,GiB,8,6,6",
            "default,\"'=1+1,\"\"x\"\"\",compute,requests.memory,GiB,8,6,6",
            "default,'mar-1,compute,requests.memory,GiB,8,6,6",
            "default,market,compute,requests.memory,GiB,8,6,6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cpu=0,03 | \"03\" is not a price",
        "cpu=$1 | \"cpu=$1\" is not a price",
        "cpu=-1 | \"cpu=-1\" is not a price",
        "gpu=2 | gpu cannot be priced",
        "cpu=1,requests.cpu=2 | cpu has two prices"
      })
  void refusesAPriceThatItCouldMisread(String price, String why) {
    assertThatThrownBy(() -> review(null, price, List.of()))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(why);
  }
}
