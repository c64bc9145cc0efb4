package dev.headroom.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.headroom.admission.Container;
import dev.headroom.admission.Counted;
import dev.headroom.admission.Pod;
import dev.headroom.admission.PodSpec;
import dev.headroom.admission.Requirements;
import dev.headroom.analysis.StormRules;
import dev.headroom.history.BadInputException;
import dev.headroom.history.Detail;
import dev.headroom.history.Detail.Attempt;
import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.Ledger;
import dev.headroom.history.MemoryHistory;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.Outcome;
import dev.headroom.history.Ref;
import dev.headroom.history.Times;
import dev.headroom.history.Tracked;
import dev.headroom.history.UnreachableException;
import dev.headroom.schemas.Codec;
import dev.headroom.schemas.Finding;
import dev.headroom.schemas.Summary;
import dev.headroom.workloads.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static TestKafka kafka;

  private final Deque<AutoCloseable> running = new ArrayDeque<>();
  private final Story shop = new Story(new NamespaceId("eu", "shop"), Times.micros(Instant.now()));

  @TempDir
  private Path folder;

  private Broker broker;
  private Publisher publisher;

  @BeforeAll
  static void startKafka(@TempDir Path data) {
    kafka = TestKafka.start(data);
  }

  @AfterAll
  static void stopKafka() {
    kafka.close();
  }

  @BeforeEach
  void connect(TestInfo test) {
    Properties properties = new Properties();
    properties.put("headroom.topic.prefix", test.getTestMethod().orElseThrow().getName());
    properties.put("headroom.partitions", "2");
    // Meant for other clients, it must not make Headroom skip what was stored before it started.
    properties.put("auto.offset.reset", "latest");
    properties.put("transactional.id", "another-program");
    broker = keep(Broker.external(kafka.address(), properties));
    publisher = keep(new Publisher(broker));
  }

  @AfterEach
  void disconnect() throws Exception {
    while (!running.isEmpty()) {
      running.pop().close();
    }
  }

  @Test
  void namesAPropertyThatOnlyOneKindOfClientReads() {
    Properties properties = new Properties();
    properties.put("headroom.topic.prefix", broker.topics().prefix());
    properties.put("compression.type", "zip");
    properties.put("fetch.min.bytes", "few");
    broker = keep(Broker.external(kafka.address(), properties));

    assertThatThrownBy(() -> new Publisher(broker))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("compression.type");
    assertThatThrownBy(() -> new FindingsFeed(broker, "pager"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("fetch.min.bytes");
    assertThatThrownBy(() -> start("a", StormRules.DEFAULT)).isInstanceOf(BadInputException.class);
  }

  @Test
  void aStormOpensOnceAndResolvesOnceAcrossARestartThatLosesTheStores() throws IOException {
    FindingsFeed feed = keep(new FindingsFeed(broker, "pager"));
    StormRules rules = new StormRules(
        60, 30, Duration.ofMinutes(1), Duration.ofSeconds(10), Duration.ofSeconds(8));
    Pipeline first = start("a", rules);
    await().atMost(PATIENCE).until(() -> first.problem().isEmpty());
    List<Fact> storm = new Story(shop.namespace(), Times.micros(Instant.now())).storm(-8, 80);
    publisher.publish(storm);
    Finding opened = nextStorm(feed);
    feed.commit();
    first.close();

    Files.createDirectories(folder.resolve("b"));
    Files.copy(folder.resolve("a/instance-id"), folder.resolve("b/instance-id"));
    Pipeline second = start("b", rules);
    publisher.publish(storm);
    publisher.awaitVisible(PATIENCE);

    assertThat(List.of(opened, nextStorm(feed)))
        .extracting(Finding::id, Finding::open, Finding::attempts)
        .containsExactly(
            tuple(opened.id(), true, opened.attempts()), tuple(opened.id(), false, 80L));
    assertThat(Story.read(second.history(), shop.namespace())).isEqualTo(storm);
    assertThat(second.summaries())
        .extracting(Summary::denials)
        .containsExactly(new TreeMap<>(Map.of("quota-exceeded", 80L)));
  }

  @Test
  void instancesShareThePartitionsAndASurvivorTakesOver() {
    Pipeline one = start("a", StormRules.DEFAULT);
    Pipeline two = start("bb", StormRules.DEFAULT);
    List<Fact> facts = new ArrayList<>();
    for (String cluster : List.of("eu", "us")) {
      for (int i = 0; i < 6; i++) {
        facts.add(new Story(new NamespaceId(cluster, "team" + i), shop.origin())
            .created(0, cluster, "1"));
      }
    }
    facts.add(shop.clusterWide(1, new Detail.Gap("pods", shop.at(0))));
    History expected = new MemoryHistory(facts);
    await()
        .atMost(PATIENCE)
        .until(() -> Stream.of(one, two)
            .allMatch(
                each -> each.problem().isEmpty() && each.history().partitions().size() == 1));
    publisher.publish(facts);
    publisher.awaitVisible(PATIENCE);

    for (NamespaceId id : expected.namespaces()) {
      Pipeline owner = "127.0.0.1:1".equals(two.owners().get(broker.partitionOf(id))) ? one : two;
      assertThat(Story.read(owner.history(), id)).isEqualTo(Story.read(expected, id));
      assertThatThrownBy(() -> Story.read((owner == one ? two : one).history(), id))
          .isInstanceOf(UnreachableException.class);
    }

    two.close();
    await().atMost(PATIENCE).until(() -> one.history().partitions().size() == 2);
    assertThat(one.history().namespaces()).isEqualTo(expected.namespaces());
    expected
        .namespaces()
        .forEach(
            id -> assertThat(Story.read(one.history(), id)).isEqualTo(Story.read(expected, id)));
  }

  @Test
  void recordsThatCannotBeFiledAreCountedAndHoldNothingUp() {
    try (var stranger = new KafkaProducer<>(
        broker.clientSettings(), new ByteArraySerializer(), new ByteArraySerializer())) {
      int wrong = 1 - broker.partitionOf(shop.namespace());
      var unused = stranger.send(new ProducerRecord<>(
          broker.topics().history(), wrong, null, Codec.FACT.encode(shop.denied(5))));
      // A new partition may refuse the first batch and take the second, and then never the first.
      stranger.flush();
      unused = stranger.send(new ProducerRecord<>(broker.topics().history(), new byte[1_000_000]));
    }
    publisher.publish(List.of(shop.created(0, "x".repeat(2_000_000), "1"), shop.denied(1)));
    assertThatThrownBy(() -> publisher.awaitVisible(Duration.ZERO))
        .hasMessageStartingWith("the facts are stored, but");

    Pipeline pipeline = start("a", StormRules.DEFAULT);
    publisher.awaitVisible(PATIENCE);

    await().atMost(PATIENCE).until(() -> pipeline.deadLetters() == 3 && pipeline.lag() == 0);
    assertThat(Story.read(pipeline.history(), shop.namespace()))
        .filteredOn(fact -> !fact.namespace().isClusterWide())
        .containsExactly(shop.denied(1));
    assertThat(pipeline.history().coverage().outages())
        .singleElement()
        .satisfies(gap -> assertThat(gap.what()).endsWith("objects too large to store"));
  }

  @Test
  void aDenialThatIsTooLargeToStoreIsStillCounted() {
    Outcome denied = new Outcome.Denied(IntStream.range(2, 10_000)
        .mapToObj(n -> "maximum cpu usage per Container is 1, but limit is " + n)
        .collect(Collectors.joining(", ", "pods \"etl\" is forbidden: [", "]")));
    Detail attempt = new Attempt(
        Attempt.Operation.CREATE, shop.meta(0, "etl"), hugePod(), null, List.of(), null, denied, 1);
    Detail event = new Detail.Sighting(
        "series", new Ref(Kinds.JOB, "nightly", "j"), denied, 3, shop.at(0), false, false);
    publisher.publish(List.of(
        shop.fact(0, "attempt", Fact.Source.AUDIT, attempt),
        shop.fact(0, "event", Fact.Source.WATCH, event)));

    Pipeline pipeline = start("a", StormRules.DEFAULT);

    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(pipeline.summaries())
            .extracting(Summary::denials)
            .containsExactly(new TreeMap<>(Map.of("limit-max", 4L))));
    assertThat(pipeline.deadLetters()).isZero();
  }

  @Test
  void aPodThatIsTooLargeToStoreIsInTheUsageOrInDoubt() {
    publisher.publish(List.of(
        shop.created(0, "grown", "1"),
        shop.fact(1, "a", Fact.Source.WATCH, hugeState("grown")),
        shop.fact(1, "b", Fact.Source.WATCH, hugeState("new")),
        shop.clusterWide(2, new Detail.Listing(Kinds.POD, shop.at(0.5), 9))));
    Pipeline pipeline = start("a", StormRules.DEFAULT);
    publisher.awaitVisible(PATIENCE);

    Ledger ledger = new Ledger();
    Story.read(pipeline.history(), shop.namespace()).forEach(ledger::apply);

    assertThat(ledger.objects())
        .extracting(Tracked::body, Tracked::isDoubted)
        .containsExactly(tuple(Story.pod("1"), true), tuple(new Counted("pods"), false));
  }

  private Detail.State hugeState(String name) {
    return new Detail.State(shop.meta(0, name), hugePod());
  }

  private static Pod hugePod() {
    return Pod.of(PodSpec.of(IntStream.range(0, 50_000)
        .mapToObj(n -> new Container("app-" + n, Container.Role.APP, Requirements.NONE))
        .toList()));
  }

  @Test
  void saysThatAnOpenTransactionStallsItAndIsCaughtUpOnceThatIsAborted() {
    Pipeline pipeline =
        keep(Pipeline.start(broker, settings("a", StormRules.DEFAULT), Duration.ofSeconds(2)));
    Map<String, Object> settings = broker.clientSettings();
    settings.put("transactional.id", "stranger");
    var stranger =
        keep(new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
    stranger.initTransactions();
    stranger.beginTransaction();
    int partition = broker.partitionOf(shop.namespace());
    var unused =
        stranger.send(new ProducerRecord<>(broker.topics().history(), partition, null, null));
    stranger.flush();
    publisher.publish(List.of(shop.denied(1)));
    Backlog acknowledged = Backlog.of(broker);

    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(pipeline.stall().orElse(""))
            .startsWith("No progress for 2 s: the topology is running")
            .endsWith(
                "a transaction is left open in " + broker.topics().history() + "-" + partition));
    assertThat(acknowledged.remaining()).isEqualTo(2);

    stranger.abortTransaction();
    await().atMost(PATIENCE).until(() -> acknowledged.remaining() == 0);
    assertThat(Story.read(pipeline.history(), shop.namespace())).containsExactly(shop.denied(1));
    await()
        .atMost(PATIENCE)
        .during(Duration.ofSeconds(3))
        .until(() -> pipeline.stall().isEmpty());
  }

  @Test
  void abortedRecordsAreNoBacklog() {
    Map<String, Object> settings = broker.clientSettings();
    settings.put("transactional.id", "aborter");
    var aborter =
        keep(new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
    aborter.initTransactions();
    aborter.beginTransaction();
    var unused = aborter.send(new ProducerRecord<>(broker.topics().history(), new byte[1]));
    aborter.flush();
    aborter.abortTransaction();

    await().atMost(PATIENCE).until(() -> Backlog.of(broker).remaining() == 0);
    publisher.publish(List.of(shop.denied(1)));
    assertThat(Backlog.of(broker).remaining()).isPositive();
  }

  @Test
  void restoresStoresThatACrashLeftHalfDeleted() throws IOException {
    Pipeline first = start("a", StormRules.DEFAULT);
    publisher.publish(List.of(shop.denied(1)));
    publisher.awaitVisible(PATIENCE);
    first.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files.filter(each -> each.toString().contains("MANIFEST")).toList()) {
        Files.delete(file);
      }
    }

    Pipeline second = start("a", StormRules.DEFAULT);

    await().atMost(PATIENCE).until(() -> second.problem().isEmpty());
    assertThat(Story.read(second.history(), shop.namespace())).containsExactly(shop.denied(1));
  }

  @Test
  void retentionPassesOverALongLivedPod() {
    Pipeline pipeline = keep(Pipeline.start(
        broker,
        new PipelineSettings(
            folder,
            "127.0.0.1:1",
            Duration.ofSeconds(1),
            StormRules.DEFAULT,
            Duration.ofMinutes(5))));
    publisher.publish(List.of(
        shop.created(-3, "old", "1"), shop.created(-2, "brief", "1"), shop.ended(-1, "brief")));
    publisher.awaitVisible(PATIENCE);

    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(Story.read(pipeline.history(), shop.namespace()))
            .containsExactly(shop.created(-3, "old", "1")));
  }

  @Test
  void refusesABatchWholeWhileTooManyFactsAreInFlight() {
    CompletableFuture<Boolean> admitted = new CompletableFuture<>();
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    List<Fact> stalled = new AbstractList<>() {
      @Override
      public int size() {
        return Publisher.MOST_IN_FLIGHT;
      }

      @Override
      public Fact get(int index) {
        admitted.complete(true);
        release.join();
        throw new CancellationException();
      }
    };
    CompletableFuture<Void> large = CompletableFuture.runAsync(() -> publisher.publish(stalled));
    admitted.join();
    try {
      assertThatThrownBy(() -> publisher.publish(List.of(shop.denied(1))))
          .isInstanceOf(OverloadedException.class);
    } finally {
      release.complete(true);
    }
    assertThatThrownBy(large::join).hasRootCauseInstanceOf(CancellationException.class);

    publisher.publish(List.of(shop.denied(2)));
    Pipeline pipeline = start("a", StormRules.DEFAULT);
    publisher.awaitVisible(PATIENCE);
    assertThat(Story.read(pipeline.history(), shop.namespace())).containsExactly(shop.denied(2));
  }

  private Pipeline start(String name, StormRules rules) {
    return keep(Pipeline.start(broker, settings(name, rules)));
  }

  /** The port only tells the instances apart; nothing connects to it. */
  private PipelineSettings settings(String name, StormRules rules) {
    return new PipelineSettings(
        folder.resolve(name),
        "127.0.0.1:" + name.length(),
        PipelineSettings.DEFAULT_RETENTION,
        rules,
        Duration.ofMinutes(5));
  }

  private static Finding nextStorm(FindingsFeed feed) {
    List<Finding> storms = new ArrayList<>();
    await().atMost(PATIENCE).pollInSameThread().until(() -> {
      feed.poll(Duration.ofMillis(100)).stream()
          .filter(finding -> finding.kind() == Finding.Kind.RETRY_STORM)
          .forEach(storms::add);
      return !storms.isEmpty();
    });
    assertThat(storms).hasSize(1);
    return storms.get(0);
  }

  private <T extends AutoCloseable> T keep(T resource) {
    running.push(resource);
    return resource;
  }
}
