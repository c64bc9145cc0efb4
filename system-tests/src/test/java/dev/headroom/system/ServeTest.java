package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.headroom.api.Json;
import dev.headroom.testkit.Finished;
import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Ports;
import dev.headroom.testkit.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One server, fed with files and over HTTP. Each test builds on the history so far. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServeTest {
  private static final String INCIDENTS = AuditRecording.INCIDENTS.toString();

  @TempDir
  static Path folder;

  private static Instance server;

  @BeforeAll
  static void start() {
    server = new Instance(folder.resolve("data"), "--no-watch", "--from", INCIDENTS)
        .start()
        .awaitReady();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Order(1)
  @ParameterizedTest
  @ValueSource(strings = {"denials", "storms", "usage"})
  void answersAsTheFileDoes(String command) {
    JsonNode expected = json(command, "--from", INCIDENTS);

    assertThat(expected.path("items")).isNotEmpty();
    assertThat(json(command)).isEqualTo(expected);
    assertThat(server.get("/api/v1/" + command).succeeded()).isEqualTo(expected);
  }

  @Order(2)
  @Test
  void simulatesAsTheFileDoesFromShuffledAndRepeatedEntries() throws IOException {
    Path log = Needs.shared("recordings/twins/loose/audit.jsonl.gz");
    String policy = Needs.shared("recordings/twins/strict/policy.yaml").toString();
    Program simulate = server
        .client()
        .withArguments("simulate", "-f", policy, "--prune", "--decisions", "-o", "json");
    JsonNode expected =
        simulate.run("--from", INCIDENTS, "--from", log.toString()).json();

    new AuditRecording(log)
        .shuffledBatches(new Random(2), 20).parallelStream()
            .forEach(batch -> AuditRecording.deliver(batch, server));

    assertThat(expected.at("/summary/newlyDenied").asInt()).isPositive();
    await()
        .atMost(Duration.ofMinutes(2))
        .untilAsserted(() -> assertThat(simulate.run().json()).isEqualTo(expected));
  }

  @Order(3)
  @Test
  void exportsAFileThatFromAndImportRead() {
    String export = folder.resolve("history.avro").toString();
    JsonNode before = server.get("/api/v1/denials").succeeded();

    server.client().run("export", export).succeeded();
    assertThat(server.client().run("export", "-n", "misspelt", export).err())
        .contains("no history there");
    server.client().run("import", export).succeeded();

    assertThat(json("denials", "--from", export)).isEqualTo(before);
    assertThat(server.get("/api/v1/denials").succeeded()).isEqualTo(before);
  }

  @Order(4)
  @Test
  void reflectsAnImportAsSoonAsItReturns() {
    server.client().run("import", "--cluster-name=other", INCIDENTS).succeeded();

    assertThat(attempts("cluster=other&namespace=workflows"))
        .isPositive()
        .isEqualTo(attempts("cluster=default&namespace=workflows"));
  }

  @Test
  void takesCloudEnvelopes() {
    String eventHub = Json.MAPPER.writeValueAsString(Map.of(
        "records",
        List.of(Map.of("category", "kube-audit", "properties", Map.of("log", denial("aks"))))));
    String cloudWatch = Json.MAPPER.writeValueAsString(Map.of(
        "messageType",
        "DATA_MESSAGE",
        "logEvents",
        List.of(Map.of("id", "1", "message", denial("eks")))));

    assertThat(server.audit(eventHub).succeeded().path("facts").asInt()).isEqualTo(1);
    assertThat(server.audit(cloudWatch).succeeded().path("facts").asInt()).isEqualTo(1);

    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> attempts("namespace=aks") == 1 && attempts("namespace=eks") == 1);
  }

  @Test
  void refusesWhatIsNoEvidenceAndAcceptsAnEmptyBatch() {
    assertThat(server.audit("<html>").code()).isEqualTo(400);
    assertThat(server.send("/import", Instance.INGEST_TOKEN, "{}").code()).isEqualTo(400);
    assertThat(server.audit(AuditRecording.eventList(List.of())).code()).isEqualTo(200);
  }

  @Test
  void keepsReadingAndIngestingApart() {
    Finished refused =
        server.client().withEnv("HEADROOM_INGEST_TOKEN", "").run("import", INCIDENTS);

    assertThat(refused.exitCode()).isEqualTo(3);
    assertThat(refused.err()).contains("HEADROOM_INGEST_TOKEN");
    assertThat(server.send("/audit", Instance.READ_TOKEN, denial("nowhere")).code())
        .isEqualTo(401);
    assertThat(server.send("/api/v1/export", Instance.INGEST_TOKEN, null).code())
        .isEqualTo(401);
    assertThat(server.log()).doesNotContain(Instance.READ_TOKEN, Instance.INGEST_TOKEN);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      HEADROOM_CLUSTER_NAME | default      | is in use by another Headroom
      HEADROOM_RETENTION    | soon         | "soon" is no length of time
      HEADROOM_AUDIT_LOG    | missing.log  | --audit-log missing.log: no such file
      HEADROOM_INGEST_ONLY  | true         | --ingest-only needs --kafka
      """)
  void refusesAWrongStartInOneLine(String variable, String value, String message) {
    Finished refused = Program.headroom()
        .withEnv(variable, value)
        .run(
            "serve",
            "--no-watch",
            "--listen=127.0.0.1:" + Ports.free(),
            "--data=" + folder.resolve("data"));

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains(message).hasLineCount(1);
  }

  private static JsonNode json(String... arguments) {
    return server.client().withArguments(arguments).run("-o", "json").json();
  }

  private static long attempts(String parameters) {
    return server
        .get("/api/v1/denials?" + parameters)
        .succeeded()
        .path("items")
        .valueStream()
        .mapToLong(group -> group.path("attempts").asLong())
        .sum();
  }

  private static String denial(String namespace) {
    return """
        {"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","auditID":"%1$s",\
        "stage":"ResponseComplete","requestURI":"/api/v1/namespaces/%1$s/pods","verb":"create",\
        "user":{"username":"ci"},"objectRef":{"resource":"pods","namespace":"%1$s","name":"a","apiVersion":"v1"},\
        "responseStatus":{"code":403,"reason":"Forbidden","message":"pods \\"a\\" is forbidden: exceeded quota: q,\
         requested: pods=1, used: pods=1, limited: pods=1"},\
        "requestReceivedTimestamp":"2025-01-01T00:00:00.000000Z","stageTimestamp":"2025-01-01T00:00:00.001000Z"}\
        """.formatted(namespace);
  }
}
