package dev.headroom.benchmarks;

import static dev.headroom.benchmarks.Agreement.requireAgreement;

import dev.headroom.benchmarks.GeneratedCluster.Shape;
import dev.headroom.testkit.Finished;
import dev.headroom.testkit.Program;
import dev.headroom.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Commands that read files, each timed as a whole process. */
final class FileBenchmarks {
  private static final int TURNS = 9;

  private FileBenchmarks() {}

  static void scan(Workspace workspace, ResultTable table) throws IOException {
    GeneratedLog log = workspace.log();
    besideDuckDb(log.size(), log, table);
    besideDuckDb("gzip", log.gzipped(), table);
  }

  private static void besideDuckDb(String form, GeneratedLog log, ResultTable table) {
    List<String> names = List.of("denials", "denials -o json", "simulate", "recommend");
    List<Measured> all = Measured.inTurns(
        TURNS,
        Measured.headroom("denials", "--from", log.file().toString()),
        inJson("denials", log),
        inJson("simulate", log),
        inJson("recommend", log),
        DuckDb.countingDenials(log.file()));
    Measured peer = all.get(4);
    requireAgreement(
        "The generated denials and DuckDB's",
        log.denials(),
        DuckDb.byNamespace(peer.finished().json().valueStream()));
    requireAgreement(
        "The generated denials and the table's",
        log.denials(),
        attemptsInTable(all.get(0).finished()));
    requireRightAnswer("denials", log, all.get(1));
    requireRightAnswer("simulate", log, all.get(2));
    requireAgreement(
        "The namespaces with denials and those of them with a recommendation",
        List.of(),
        lackingRecommendation(log, all.get(3).finished().json()));
    for (int i = 0; i < names.size(); i++) {
      table.time("`" + names.get(i) + "`, " + form, all.get(i).seconds(), "DuckDB", peer.seconds());
    }
    table.memory(
        "The highest peak resident memory of the four",
        all.subList(0, names.size()).stream()
            .mapToLong(Measured::mebibytes)
            .max()
            .orElseThrow(),
        "DuckDB",
        peer.mebibytes());
  }

  /** The CI namespaces are gone by the end, so they get none. */
  private static List<String> lackingRecommendation(GeneratedLog log, JsonNode answer) {
    List<String> recommended = answer
        .path("items")
        .valueStream()
        .map(item -> item.path("namespace").asString())
        .toList();
    return log.denials().keySet().stream()
        .filter(name -> !name.startsWith("ci-") && !recommended.contains(name))
        .toList();
  }

  private static Map<String, Long> attemptsInTable(Finished denials) {
    return denials
        .succeeded()
        .lines()
        .skip(1)
        .takeWhile(row -> !row.isEmpty())
        .map(row -> row.split(" {2,}", -1))
        .collect(Collectors.groupingBy(
            cells -> cells[0], Collectors.summingLong(cells -> Long.parseLong(cells[4]))));
  }

  static void startup(Workspace workspace, ResultTable table) throws IOException {
    String message = Project.file("examples/shop/error.txt").toString();
    String manifests = Project.file("examples/teams/manifests.yaml").toString();
    GeneratedLog log = GeneratedLog.write(
        workspace.path("small.jsonl"), new Shape(5, 10, 2, 1, 1, 60), Duration.ofHours(1));
    List<Measured> all = Measured.inTurns(
        TURNS,
        Measured.headroom("explain", message),
        Measured.headroom("check", "-f", manifests, "-o", "json"),
        inJson("denials", log));
    requireRightAnswer("denials", log, all.get(2));
    table.time("`explain`", all.get(0).seconds());
    table.time("`check`", all.get(1).seconds());
    table.time("`denials`, " + log.size(), all.get(2).seconds());
  }

  static void scaling(Workspace workspace, ResultTable table) throws IOException {
    Duration day = Duration.ofDays(1);
    tenfold(
        "ten times the teams",
        GeneratedLog.write(workspace.path("narrow.jsonl"), new Shape(80, 10, 2, 1, 0.5, 60), day),
        GeneratedLog.write(workspace.path("wide.jsonl"), new Shape(800, 10, 2, 10, 5, 60), day),
        table);
    tenfold(
        "ten times the days",
        GeneratedLog.write(workspace.path("short.jsonl"), Shape.DEEP, day.multipliedBy(4)),
        GeneratedLog.write(workspace.path("long.jsonl"), Shape.DEEP, day.multipliedBy(40)),
        table);
  }

  private static void tenfold(
      String growth, GeneratedLog small, GeneratedLog large, ResultTable table) throws IOException {
    for (String command : List.of("denials", "simulate")) {
      List<Measured> both = Measured.inTurns(3, confined(command, small), confined(command, large));
      requireRightAnswer(command, small, both.get(0));
      requireRightAnswer(command, large, both.get(1));
      table.time(
          "`" + command + "`, " + growth + ", " + large.size() + " in a 512 MB heap",
          both.get(1).seconds(),
          small.size(),
          both.get(0).seconds());
    }
    Files.delete(small.file());
    Files.delete(large.file());
  }

  private static Program confined(String command, GeneratedLog log) {
    return inJson(command, log).withEnv("HEADROOM_JAVA_OPTS", "-Xmx512m");
  }

  static Program inJson(String command, GeneratedLog log) {
    return Measured.headroom(command, "--from", log.file().toString(), "-o", "json");
  }

  private static void requireRightAnswer(String command, GeneratedLog log, Measured run) {
    JsonNode answer = run.finished().json();
    if (command.equals("denials")) {
      requireAgreement(
          "The generated denials and Headroom's",
          log.denials(),
          DuckDb.byNamespace(answer.path("items").valueStream()));
    } else {
      requireAgreement(
          "The generated decisions and those that the replay agrees with",
          log.decisions(),
          answer.at("/fidelity/agreed").asLong());
    }
  }
}
