package dev.headroom.cli;

import static dev.headroom.cli.BudgetLog.clusterQuota;
import static dev.headroom.cli.BudgetLog.hierarchicalQuota;
import static dev.headroom.cli.BudgetLog.inProject;
import static dev.headroom.cli.BudgetLog.namespace;
import static dev.headroom.cli.BudgetLog.pod;
import static dev.headroom.cli.BudgetLog.project;
import static dev.headroom.cli.BudgetLog.quota;
import static dev.headroom.cli.BudgetLog.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Quotas that several namespaces share, through every command. */
class BudgetsTest {
  private static final String RED = "labels: {team: red}";
  private static final String BELOW_ROOT = "labels: {root.tree.hnc.x-k8s.io/depth: '1'}";
  private static final String OAK = "labels: {capsule.clastix.io/tenant: oak}";
  private static final String FULL =
      "exceeded quota: red, requested: pods=1, used: pods=3, limited: pods=3";

  private final CheckedFiles files;

  BudgetsTest(@TempDir Path folder) {
    files = new CheckedFiles(folder);
  }

  /** b holds two of the three pods, a holds one, and c is no member. */
  private static BudgetLog fullTeam() {
    return new BudgetLog()
        .create(
            namespace("a", RED),
            namespace("b", RED),
            namespace("c", "labels: {team: blue}"),
            clusterQuota("red", "red", "pods: 3"),
            pod("b", "one"),
            pod("c", "other"),
            pod("a", "two"),
            pod("b", "three"));
  }

  private String from(BudgetLog log) {
    return " --from " + files.write("audit.jsonl", log.text());
  }

  private JsonNode ask(String command, BudgetLog log) {
    return Golden.JSON.readTree(Commands.run(command + from(log) + " -o json").out());
  }

  private JsonNode simulate(BudgetLog log, String proposal, String options) {
    return ask("simulate --decisions -f " + files.write("proposal.yaml", proposal) + options, log);
  }

  private static List<String> refused(JsonNode simulation) {
    return simulation
        .path("decisions")
        .valueStream()
        .filter(each -> !each.path("admitted").asBoolean())
        .map(each -> each.path("namespace").asString() + "/" + each.path("name").asString())
        .distinct()
        .toList();
  }

  private static List<String> shares(JsonNode usage) {
    return usage
        .at("/budgets/0/members")
        .valueStream()
        .map(each ->
            each.path("namespace").asString() + "=" + each.at("/used/pods").asString())
        .toList();
  }

  private static List<String> verdicts(JsonNode check) {
    return check
        .path("items")
        .valueStream()
        .filter(item -> item.path("kind").asString().equals("Pod"))
        .map(CheckedFiles::verdict)
        .toList();
  }

  @Test
  void aBudgetWhoseNameTheApiServerWouldRefuseIsNotAdmitted() {
    JsonNode answer = ask(
        "check -f " + files.write("budget.yaml", clusterQuota("Red_Team", "red", "pods: 3")),
        fullTeam());

    assertThat(answer.at("/items/0/message").asString())
        .contains("metadata.name: Invalid value: \"Red_Team\": a lowercase RFC 1123 subdomain");
  }

  @Test
  void usageShowsEveryMembersShareWhicheverIsAskedAbout() {
    JsonNode all = ask("usage", fullTeam());

    assertThat(all.at("/budgets/0/used/pods").asString()).isEqualTo("3");
    assertThat(shares(all)).containsExactly("a=1", "b=2");
    assertThat(ask("usage -n a", fullTeam()).path("budgets")).isEqualTo(all.path("budgets"));
    assertThat(ask("usage -n c", fullTeam()).path("budgets")).isEmpty();
    assertThat(Commands.run("usage" + from(fullTeam())).out())
        .containsPattern("ClusterResourceQuota/red +pods +\\(all 2\\) +3 +3 +100%");
  }

  @Test
  void membershipFollowsLabels() {
    BudgetLog log =
        fullTeam().update(namespace("b", "labels: {team: blue}")).update(namespace("c", RED));

    assertThat(shares(ask("usage -n a", log))).containsExactly("a=1", "c=1");
    assertThat(shares(ask("usage -n a --at 2026-03-01T00:07:30Z", log)))
        .containsExactly("a=1", "b=2");
  }

  @Test
  void aDenialNamesTheSiblingAndPatchesTheClusterResourceQuota() {
    JsonNode denial =
        ask("denials -n a", fullTeam().refuse(pod("a", "four"), FULL)).at("/items/0");

    assertThat(denial.path("cause").asString())
        .contains("ClusterResourceQuota/red", "namespace b held 2")
        .doesNotContain("stale");
    assertThat(denial.at("/shared/siblings/0/namespace").asString()).isEqualTo("b");
    assertThat(denial.at("/remedies/0/proved").asBoolean()).isTrue();
    assertThat(denial.at("/remedies/0/commands/0").asString())
        .isEqualTo(
            "kubectl patch clusterresourcequota.quota.openshift.io/red --type=merge -p '{\"spec\":{\"quota\":{\"hard\":{\"pods\":\"4\"}}}}'");
  }

  @Test
  void aFixLeavesRoomForWhatSiblingsHaveTakenSince() {
    BudgetLog log = fullTeam().refuse(pod("a", "four"), FULL).update(namespace("c", RED));

    assertThat(ask("denials -n a", log).at("/items/0/fix").asString())
        .contains("hard pods: 3 -> 5");
  }

  @Test
  void aQuotaOfTheSameNameIsToldFromTheBudgetByItsLimit() {
    BudgetLog log = fullTeam().create(quota("a", "red", "pods: 9")).refuse(pod("a", "four"), FULL);

    assertThat(ask("denials", log).at("/items/0/fix").asString())
        .contains("patch clusterresourcequota")
        .doesNotContain("patch resourcequota");
  }

  @Test
  void aHierarchicalDenialPatchesTheAncestorEvenIfHistoryLacksItsQuota() {
    String clause =
        "exceeded hierarchical quota in namespace \"root\": \"tree\", requested: pods=1, used: pods=1, limited: pods=1";
    String patch =
        "kubectl -n root patch hierarchicalresourcequota.hnc.x-k8s.io/tree --type=merge -p '{\"spec\":{\"hard\":{\"pods\":\"2\"}}}'";
    BudgetLog known = new BudgetLog()
        .create(
            namespace("root", ""),
            namespace("leaf", BELOW_ROOT),
            hierarchicalQuota("root", "pods: 1"),
            hierarchicalQuota("leaf", "pods: 1"),
            quota("leaf", "hrq.hnc.x-k8s.io", "pods: 1"),
            pod("root", "one"))
        .refuse(pod("leaf", "two"), clause);

    JsonNode denial = ask("denials", known).at("/items/0");

    assertThat(denial.path("cause").asString()).contains("namespace root held 1");
    assertThat(denial.path("fix").asString()).contains(patch).doesNotContain("-n leaf patch");
    assertThat(ask("denials", new BudgetLog().refuse(pod("leaf", "two"), clause))
            .at("/items/0/fix")
            .asString())
        .contains(patch);
  }

  /** Capsule has cut a's limit to the none that b has left it. */
  private static BudgetLog fullTenant() {
    return new BudgetLog()
        .create(
            tenant("pods: 2"),
            namespace("a", OAK),
            namespace("b", OAK),
            quota("a", "capsule-oak-0", "pods: 2"),
            pod("b", "one"),
            pod("b", "two"))
        .update(quota("a", "capsule-oak-0", "pods: 0"))
        .refuse(
            pod("a", "three"),
            "exceeded quota: capsule-oak-0, requested: pods=1, used: pods=0, limited: pods=0");
  }

  @Test
  void aTenantsDenialIsRestatedForTheWholeTenant() {
    JsonNode denial = ask("denials", fullTenant()).at("/items/0");

    assertThat(denial.path("cause").asString())
        .contains("none of 2 was left", "namespace b held 2")
        .doesNotContain("never fit");
    assertThat(denial.path("fix").asString())
        .contains(
            "patch tenant.capsule.clastix.io/oak --type=json",
            "\"path\":\"/spec/resourceQuotas/items/0/hard/pods\",\"value\":\"3\"");
  }

  @Test
  void aLargerTenantOutranksTheLimitsThatCapsuleWrote() {
    JsonNode simulation = simulate(fullTenant(), tenant("pods: 3"), "");

    assertThat(refused(simulation)).isEmpty();
    assertThat(simulation.at("/summary/newlyAdmitted").asInt()).isOne();
    assertThat(simulation.at("/fidelity/agreed")).isEqualTo(simulation.at("/fidelity/checked"));
  }

  private static BudgetLog fullProject() {
    return new BudgetLog()
        .create(
            project(3, 1),
            inProject("a", 1),
            quota("a", "default-x7k2p", "pods: 1"),
            inProject("b", 2),
            quota("b", "default-m3p8z", "pods: 2"),
            pod("a", "one"));
  }

  @Test
  void aRancherQuotaIsRaisedThroughItsNamespaceAndItsProject() {
    BudgetLog log = fullProject()
        .refuse(
            pod("a", "two"),
            "exceeded quota: default-x7k2p, requested: pods=1, used: pods=1, limited: pods=1");

    assertThat(ask("denials", log).at("/items/0/fix").asString())
        .containsSubsequence(
            "kubectl -n local patch project.management.cattle.io/p-1 --type=merge -p '{\"spec\":{\"resourceQuota\":{\"limit\":{\"pods\":\"4\"}}}}'",
            "kubectl annotate --overwrite namespace/a 'field.cattle.io/resourceQuota={\"limit\":{\"pods\":\"2\"}}'")
        .doesNotContain("patch resourcequota");
    assertThat(ask("usage", log).at("/budgets/0/allotted/pods").asString()).isEqualTo("3");
  }

  @Test
  void aProjectThatHasGivenAllOutGivesANewNamespaceNothing() {
    JsonNode full =
        files.answer(inProject("c", 1) + pod("c", "one"), from(fullProject()).strip());
    JsonNode raised = files.answer(
        project(4, 1) + inProject("c", 1) + pod("c", "one") + pod("c", "two"),
        from(fullProject()).strip());

    assertThat(verdicts(full)).containsExactly("refused");
    assertThat(full.at("/items/0/warnings/0").asString()).contains("add up to pods=4");
    assertThat(verdicts(raised)).containsExactly("admitted", "refused");
    assertThat(simulate(fullProject(), project(2, 1), "").at("/summary/doubts").toString())
        .contains("Rancher would refuse");
  }

  @Test
  void membersCompeteInTimeOrder() {
    JsonNode two = simulate(fullTeam(), clusterQuota("red", "red", "pods: 2"), "");

    assertThat(refused(two)).containsExactly("b/three");
    assertThat(two.at("/workloads/0/rule").asString()).contains("ClusterResourceQuota/red");
    assertThat(two.at("/quotas/0/peakBefore/pods").asString()).isEqualTo("3");
    assertThat(refused(simulate(fullTeam(), clusterQuota("red", "red", "pods: 1"), "")))
        .containsExactly("a/two", "b/three");
  }

  @Test
  void aReplayAgreesWithTheBudgetsRefusalsAndCanDeleteIt() {
    BudgetLog log = fullTeam().refuse(pod("a", "four"), FULL);

    assertThat(ask("simulate -n a", log).at("/summary/verdict").asString()).isEqualTo("safe");
    assertThat(ask("simulate --delete clusterquota/red", log)
            .at("/summary/newlyAdmitted")
            .asInt())
        .isOne();
  }

  @Test
  void aNamespaceTakesItsUseIntoABudgetAndOutAgain() {
    BudgetLog log = new BudgetLog()
        .create(namespace("a", RED), namespace("b", ""), pod("b", "one"), pod("a", "before"))
        .update(namespace("b", RED))
        .create(pod("a", "during"))
        .update(namespace("b", ""))
        .create(pod("b", "free"), pod("a", "after"));

    assertThat(refused(simulate(log, clusterQuota("red", "red", "pods: 2"), "")))
        .containsExactly("a/during");
  }

  @Test
  void aChangeThatStarvesASiblingOutsideTheAnswerIsNotSafe() {
    BudgetLog log = new BudgetLog()
        .create(
            namespace("a", RED),
            namespace("b", RED),
            clusterQuota("red", "red", "pods: 1"),
            quota("a", "own", "pods: 0"))
        .refuse(
            pod("a", "one"),
            "exceeded quota: own, requested: pods=1, used: pods=0, limited: pods=0")
        .create(pod("b", "two"));

    JsonNode simulation = simulate(log, quota("a", "own", "pods: 1"), " -n a");

    assertThat(simulation.at("/summary/verdict").asString()).isEqualTo("breaks");
    assertThat(simulation.at("/siblings/0/namespace").asString()).isEqualTo("b");
    assertThat(simulation.at("/siblings/0/harmed/0").asString()).isEqualTo("Pod/two");
  }

  @Test
  void aReplayRefusesWhatAPlainCountOfTheMembersPodsDoes() {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      BudgetLog log =
          new BudgetLog().create(namespace("n0", RED), namespace("n1", RED), namespace("n2", ""));
      Set<String> members = new HashSet<>(Set.of("n0", "n1"));
      List<String> admitted = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        String name = "n" + random.nextInt(3);
        int draw = random.nextInt(6);
        if (draw == 0) {
          log.update(namespace(name, members.remove(name) || !members.add(name) ? "" : RED));
        } else if (draw < 3 && !admitted.isEmpty()) {
          String[] gone = admitted.remove(random.nextInt(admitted.size())).split("/", -1);
          log.delete(pod(gone[0], gone[1]));
        } else {
          long held = admitted.stream()
              .filter(each -> members.contains(each.substring(0, 2)))
              .count();
          (members.contains(name) && held >= 3 ? expected : admitted).add(name + "/pod" + i);
          log.create(pod(name, "pod" + i));
        }
      }

      assertThat(refused(simulate(log, clusterQuota("red", "red", "pods: 3"), "")))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }

  @Test
  void aBudgetIsNotCalledSafeWhereLabelsAreUnknown() {
    JsonNode simulation = simulate(
        fullTeam().create(pod("unlabelled", "one")), clusterQuota("red", "red", "pods: 9"), "");

    assertThat(simulation.at("/summary/verdict").asString()).isEqualTo("unknown");
    assertThat(verdicts(
            files.answer(clusterQuota("red", "red", "pods: 9") + pod("unlabelled", "one"), "")))
        .containsExactly("not judged");
  }

  @Test
  void namespacesInTheFilesCompeteWithEachOtherAndWithTheSource() {
    String newcomer = namespace("d", RED) + pod("d", "x") + pod("a", "y");

    assertThat(verdicts(files.answer(newcomer, from(fullTeam()).strip())))
        .containsExactly("refused", "refused");
    assertThat(verdicts(files.answer(
            clusterQuota("red", "red", "pods: 4") + newcomer, from(fullTeam()).strip())))
        .containsExactly("admitted", "refused");
    assertThat(verdicts(files.answer(
            namespace("b", "labels: {team: blue}") + newcomer, from(fullTeam()).strip())))
        .containsExactly("admitted", "admitted");
  }

  @Test
  void aSubtreeIsRefusedInTheWordsOfHnc() {
    JsonNode last = files.last(hierarchicalQuota("root", "pods: 1")
        + namespace("leaf", BELOW_ROOT)
        + pod("root", "one")
        + pod("leaf", "two"));

    assertThat(last.path("message").asString())
        .endsWith(
            "exceeded hierarchical quota in namespace \"root\": \"tree\", requested: pods=1, used: pods=1, limited: pods=1");
  }

  @Test
  void aDumpsStatusStandsInForMembersThatTheSourceLacks() {
    String stored = "metadata: {uid: u, creationTimestamp: '2026-03-01T00:00:00Z', ";
    String dump = "---\n" + namespace("a", RED).replace("metadata: {", stored)
        + clusterQuota("red", "red", "pods: 3")
            .replace("metadata: {", stored)
            .replace("spec: {", "status: {total: {used: {pods: '2'}}}, spec: {");

    assertThat(verdicts(files.answer(
            pod("a", "x") + pod("a", "y"), "--from " + files.write("dump.yaml", dump))))
        .containsExactly("admitted", "refused");
  }

  @Test
  void aSelectorThatWouldChooseEveryNamespaceByMistakeIsRefused() {
    assertThat(files
            .run(
                clusterQuota("red", "red", "pods: 3")
                    .replace("{matchLabels: {team: red}}", "{team: red}"),
                "")
            .exitCode())
        .isEqualTo(2);
  }
}
