package dev.headroom.benchmarks;

import static dev.headroom.benchmarks.Agreement.requireAgreement;

import dev.headroom.benchmarks.GeneratedCluster.Shape;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** {@code serve}, with its embedded broker. */
final class ServerBenchmarks {
  /** {@code SINCE} in its path stands for an hour before each asking. */
  private record Question(String name, String path) {}

  private static final List<Question> OF_A_LONG_HISTORY = List.of(
      new Question("`usage`", "/api/v1/usage"),
      new Question("`denials --since 1h`", "/api/v1/denials?since=SINCE"),
      new Question("the overview", "/"),
      new Question("the namespace page, last hour", "/namespaces/team-0?since=SINCE"),
      new Question("the namespace page, all of it", "/namespaces/team-0"),
      new Question("`report`", "/api/v1/report"));

  private static final int ASKINGS = 15;
  private static final Duration LONG = Duration.ofDays(60);
  private static final Duration WARM_UP = Duration.ofSeconds(3);

  /** Long enough for a new fact to arrive before each asking. */
  private static final Duration PAUSE = Duration.ofMillis(120);

  private ServerBenchmarks() {}

  static void ingest(Workspace workspace, ResultTable table) {
    ApiServerPeer.Result peer = ApiServerPeer.creates();
    List<String> entries = new ArrayList<>();
    Instant now = Instant.now();
    GeneratedCluster cluster = new GeneratedCluster(
        new Shape(200, 10, 2, 5, 0.5, 20), 1, now.minus(Duration.ofDays(2)), entries::add);
    cluster.runUntil(now);
    List<byte[]> batches = new ArrayList<>();
    for (int from = 0; from < entries.size(); from += FedServer.WEBHOOK_BATCH) {
      batches.add(FedServer.batchOf(
          entries.subList(from, Math.min(from + FedServer.WEBHOOK_BATCH, entries.size()))));
    }

    try (Served server = new Served(workspace.path("ingest-data"))) {
      Timed<Served> sent = Timed.once(() -> {
        batches.parallelStream().forEach(server::postAudit);
        server.awaitVisible();
        return server;
      });
      requireAgreement(
          "The generated and served denials",
          cluster.denials(),
          DuckDb.byNamespace(server.items("denials").valueStream()));
      table.rate(
          "`serve`: webhook entries, durable and visible",
          entries.size() / sent.seconds(),
          "creates",
          peer.perSecond());
    }
  }

  static void wide(Workspace workspace, ResultTable table) throws IOException {
    // The teams with too little quota run fewer pods than they want.
    Shape shape = new Shape(5025, 3, 10, 0, 0, 2);
    try (FedServer fed = new FedServer(workspace, "wide", shape, Duration.ofHours(1))) {
      String size = "%,d pods in 5,000 namespaces: ".formatted(fed.runningPods());
      for (String query : List.of("denials", "storms", "usage")) {
        Question question = new Question("`" + query + "`", "/api/v1/" + query);
        table.time(size + question.name(), time(fed, question));
      }
      fed.requireRightAnswers();
      table.memory(size + "peak resident", fed.server().peakResidentMebibytes());
    }
  }

  static void deep(Workspace workspace, ResultTable table) {
    Map<Question, Double> ofAHundredth = new LinkedHashMap<>();
    try (FedServer fed = new FedServer(workspace, "shallow", Shape.DEEP, LONG.dividedBy(100))) {
      for (Question question : OF_A_LONG_HISTORY) {
        ofAHundredth.put(question, time(fed, question));
      }
      fed.requireRightAnswers();
    }
    try (FedServer fed = new FedServer(workspace, "deep", Shape.DEEP, LONG)) {
      ofAHundredth.forEach((question, shallow) -> {
        String work = "60 days, 1.2 million facts: " + question.name();
        table.time(work, time(fed, question), "a hundredth of it", shallow);
      });
      fed.requireRightAnswers();
    }
  }

  /** The median, after the JVM has had some seconds of the same question. */
  private static double time(FedServer fed, Question question) {
    return fed.whileFactsArrive(() -> {
      Instant warm = Instant.now().plus(WARM_UP);
      while (Instant.now().isBefore(warm)) {
        ask(fed, question);
      }
      List<Timed<byte[]>> runs = new ArrayList<>();
      while (runs.size() < ASKINGS) {
        LockSupport.parkNanos(PAUSE.toNanos());
        runs.add(Timed.once(() -> ask(fed, question)));
      }
      return Timed.median(runs).seconds();
    });
  }

  private static byte[] ask(FedServer fed, Question question) {
    Instant since = Instant.now().minus(Duration.ofHours(1));
    return fed.server().get(question.path().replace("SINCE", since.toString()));
  }
}
