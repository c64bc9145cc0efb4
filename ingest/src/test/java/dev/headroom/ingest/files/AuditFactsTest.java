package dev.headroom.ingest.files;

import static dev.headroom.ingest.Samples.RECORDED;
import static dev.headroom.ingest.Samples.json;
import static dev.headroom.ingest.Samples.read;
import static dev.headroom.ingest.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.admission.Charge;
import dev.headroom.admission.Container;
import dev.headroom.admission.DenialText;
import dev.headroom.admission.PodStatus;
import dev.headroom.admission.Quantity;
import dev.headroom.admission.Quota;
import dev.headroom.admission.Requirements;
import dev.headroom.admission.Resources;
import dev.headroom.history.Actor;
import dev.headroom.history.ContainerEdit;
import dev.headroom.history.Detail;
import dev.headroom.history.Detail.Attempt;
import dev.headroom.history.Edit;
import dev.headroom.history.Fact;
import dev.headroom.history.History;
import dev.headroom.history.Ledger;
import dev.headroom.history.MemoryHistory;
import dev.headroom.history.NamespaceId;
import dev.headroom.history.Outcome;
import dev.headroom.history.Ref;
import dev.headroom.history.ResourceEdit;
import dev.headroom.history.Tracked;
import dev.headroom.ingest.json.JsonIndex;
import dev.headroom.ingest.objects.Outcomes;
import dev.headroom.workloads.GroupKind;
import dev.headroom.workloads.Kinds;
import dev.headroom.workloads.Workload;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class AuditFactsTest {
  private static final String FULL =
      "exceeded quota: q, requested: pods=1, used: pods=2, limited: pods=2";
  private static final String POD =
      "{'metadata':{'generateName':'web-'},'spec':{'containers':[{'name':'app',"
          + "'command':['hunter2'],'env':[{'name':'KEY','value':'hunter2'}]}]}}";

  private static ObjectNode entry(String verb, String target, String request) {
    String[] parts = (target + "//").split("/", -1);
    return tree(json(("{'auditID':'a','stage':'ResponseComplete','verb':'%s','requestURI':'/x',"
            + "'user':{'username':'ann'},'requestReceivedTimestamp':'1970-01-01T00:00:01.000002Z',"
            + "'objectRef':{'namespace':'shop','resource':'%s','name':'%s','subresource':'%s'},"
            + "'responseStatus':{'code':200},'requestObject':%s}")
        .formatted(verb, parts[0], parts[1], parts[2], request)));
  }

  private static ObjectNode refused(ObjectNode entry, int code, String message) {
    entry.putObject("responseStatus").put("code", code).put("message", message);
    return entry;
  }

  private static List<Detail> details(ObjectNode entry) {
    return read(entry.toString()).facts().stream().map(Fact::detail).toList();
  }

  private static Edit edit(String verb, String target, String request) {
    Detail detail = details(entry(verb, target, request)).get(0);
    return detail instanceof Attempt attempt ? attempt.edit() : ((Detail.Patch) detail).edit();
  }

  @Test
  void placesAFactAtTheTimeOfItsRequest() {
    assertThat(read(entry("create", "pods/a/binding", "null").toString()).facts())
        .containsExactly(new Fact(
            new NamespaceId("c", "shop"),
            1_000_002,
            "a",
            Fact.Source.AUDIT,
            new Actor("ann", ""),
            new Detail.Patch(Kinds.POD, "a", new Edit.Binding())));
  }

  @Test
  void keepsBothNamesOfAnImpersonatedRequest() {
    ObjectNode entry = entry("create", "pods/a/binding", "null");
    entry.putObject("impersonatedUser").put("username", "admin");

    assertThat(read(entry.toString()).facts())
        .map(Fact::actor)
        .containsExactly(new Actor("admin", "", "ann"));
  }

  @Test
  void dropsEarlyStagesReadsDryRunsAndOtherKinds() {
    assertThat(
            List.of(
                entry("create", "pods", POD).put("stage", "RequestReceived"),
                entry("get", "pods/a", "null"),
                entry("create", "pods", POD).put("requestURI", "/pods?fieldManager=k&dryRun=All"),
                entry("delete", "pods/a", "{'dryRun':['All']}"),
                entry("create", "pods/a/eviction", "{'deleteOptions':{'dryRun':['All']}}"),
                entry("create", "pods/a/exec", "null"),
                entry("create", "secrets/a", "null"),
                refused(
                    entry("update", "resourcequotas/q/status", "null"),
                    409,
                    "Operation cannot be fulfilled on resourcequotas \"q\": the object has been modified")))
        .allSatisfy(entry -> assertThat(details(entry)).isEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    "web-5d8f-x7k2p,web-5d8f-x7k2p,web-5d8f-",
    "web-,'',web-",
    "batch-alpha,batch-alpha,''"
  })
  void findsThePrefixOfADeniedPodWithoutABody(String refusedName, String name, String prefix) {
    String message = "pods \"" + refusedName + "\" is forbidden: " + FULL;

    Attempt attempt = (Attempt)
        details(refused(entry("create", "pods", "null"), 403, message)).get(0);

    assertThat(attempt.outcome()).isEqualTo(new Outcome.Denied(message));
    assertThat(attempt.target().name()).isEqualTo(name);
    assertThat(attempt.target().generateName()).isEqualTo(prefix);
  }

  @Test
  void namesTheKindOfAnyDeniedObject() {
    ObjectNode entry = refused(entry("create", "configmaps/a", "null"), 403, FULL);

    assertThat(((Attempt) details(entry).get(0)).target().ref().label()).isEqualTo("ConfigMap/a");
  }

  @ParameterizedTest
  @CsvSource({"'',message,involvedObject", "events.k8s.io,note,regarding"})
  void takesADenialFromTheWriteOfItsEvent(String group, String text, String subject) {
    String message = "pods \"web-a\" is forbidden: " + FULL;
    ObjectNode entry = entry("create", "events/e", "{'metadata':{'name':'e'},'type':'Warning'}");
    entry.withObject("objectRef").put("apiGroup", group);
    ObjectNode event = entry.withObject("requestObject");
    event.put(text, message).put("eventTime", "1970-01-01T00:00:01.000000Z");
    event.putObject(subject).put("kind", "ReplicaSet").put("name", "web");

    assertThat(details(entry))
        .singleElement()
        .isInstanceOfSatisfying(
            Detail.Sighting.class,
            sighting -> assertThat(sighting.outcome()).isEqualTo(new Outcome.Denied(message)));
  }

  @ParameterizedTest
  @CsvSource({"ray.io,1", "example.com,0"})
  void tracksACustomKindInItsOwnGroupAlone(String group, int facts) {
    ObjectNode entry = entry("delete", "rayclusters/a", "null");
    entry.withObject("objectRef").put("apiGroup", group);

    assertThat(details(entry)).hasSize(facts);
  }

  @Test
  void keepsNoEnvironmentCommandOrErrorText() {
    List<Detail> failed = details(
        refused(entry("create", "pods", POD), 400, "admission webhook \"w\" denied: hunter2"));
    List<Detail> denied = details(refused(
        entry("create", "pods", POD), 403, "pods \"a\" is forbidden: " + FULL + " hunter2"));

    assertThat(((Attempt) failed.get(0)).outcome()).isEqualTo(new Outcome.Failed(400, "webhook"));
    assertThat(failed + " " + denied).contains("app", FULL).doesNotContain("hunter2");
  }

  @Test
  void takesInjectedContainersFromWebhookPatches() {
    ObjectNode entry = entry("create", "pods", POD);
    entry
        .putObject("annotations")
        .put(
            "patch.webhook.admission.k8s.io/round_0_index_0",
            json(
                "{'patch':[{'op':'add','path':'/spec/containers/-','value':{'name':'proxy','resources':{'limits':{'cpu':'1'}}}},"
                    + "{'op':'add','path':'/spec/initContainers','value':[{'name':'mesh','restartPolicy':'Always'}]}]}"));

    assertThat(((Attempt) details(entry).get(0)).injected())
        .containsExactly(
            new Container(
                "proxy",
                Container.Role.APP,
                new Requirements(Resources.NONE, Resources.parse("cpu=1"))),
            new Container("mesh", Container.Role.SIDECAR, Requirements.NONE));
  }

  @Test
  void readsMergePatchesAndJsonPatchesAlike() {
    Edit hard =
        new Edit.Hard(new ResourceEdit(Resources.parse("count/pods=3"), List.of("cpu"), false));

    assertThat(edit("patch", "resourcequotas/q", "{'spec':{'hard':{'count/pods':3,'cpu':null}}}"))
        .isEqualTo(hard);
    assertThat(
            edit(
                "patch",
                "resourcequotas/q",
                "[{'op':'add','path':'/spec/hard/count~1pods','value':'3'},{'op':'remove','path':'/spec/hard/cpu'}]"))
        .isEqualTo(hard);
    assertThat(
            edit(
                "patch",
                "pods/a/resize",
                "[{'op':'replace','path':'/spec/containers/1/resources/requests','value':{'cpu':'2'}}]"))
        .isEqualTo(new Edit.Resize(
            List.of(new ContainerEdit(
                "",
                false,
                1,
                new ResourceEdit(Resources.parse("cpu=2"), List.of(), true),
                ResourceEdit.NONE)),
            null));
  }

  @Test
  void readsEachSubresource() {
    assertThat(edit("update", "deployments/web/scale", "{'metadata':{'name':'web'},'spec':{}}"))
        .isEqualTo(new Edit.Desire(0, null, List.of(), ""));
    assertThat(edit("create", "pods/a/eviction", "{'deleteOptions':{'gracePeriodSeconds':5}}"))
        .isEqualTo(new Edit.Delete(5L));
    assertThat(edit("patch", "pods/a/status", "{'status':{'phase':'Succeeded'}}"))
        .isEqualTo(new Edit.Progress(PodStatus.Phase.SUCCEEDED, null, List.of(), false, null));
    assertThat(edit("patch", "pods/a", "{'metadata':{'finalizers':null}}"))
        .isEqualTo(new Edit.Release());
    assertThat(edit(
            "patch",
            "persistentvolumeclaims/a",
            "{'spec':{'resources':{'requests':{'storage':'2Gi'}}}}"))
        .isEqualTo(new Edit.Growth(Quantity.parse("2Gi")));
    assertThat(edit("patch", "limitranges/a", "null")).isEqualTo(new Edit.Unknown());
  }

  @Test
  void endsTheVictimsOfADeleteCollectionThatNothingHolds() {
    ObjectNode entry = entry("deletecollection", "persistentvolumeclaims", "null");
    assertThat(details(entry))
        .containsExactly(new Detail.Patch(Kinds.CLAIM, "", new Edit.Delete(null)));
    assertThat(details(entry.put("requestURI", "/x?labelSelector=a")))
        .containsExactly(new Detail.Patch(Kinds.CLAIM, "", new Edit.Unknown()));

    entry.set(
        "responseObject",
        tree(
            json(
                "{'items':[{'metadata':{'name':'a','uid':'1'}},{'metadata':{'name':'b','finalizers':['f']}}]}")));

    assertThat(details(entry))
        .containsExactly(
            new Detail.End(new Ref(Kinds.CLAIM, "a", "1")),
            new Detail.Patch(Kinds.CLAIM, "b", new Edit.Delete(null)));
  }

  /** For each quota, what its objects add up to, and then what the cluster reported. */
  private static Map<String, List<Resources>> usage(List<String> log) {
    Map<String, List<Resources>> usage = new TreeMap<>();
    History history = new MemoryHistory(read(log).facts());
    for (NamespaceId namespace : history.namespaces()) {
      Ledger ledger = new Ledger();
      history.forEach(namespace, Long.MAX_VALUE, ledger::apply);
      for (Tracked object : ledger.objects()) {
        if (object.body() instanceof Quota quota) {
          Resources counted = ledger.objects().stream()
              .map(Tracked::charge)
              .filter(charge -> quota.matches(charge.traits()))
              .map(Charge::amounts)
              .reduce(Resources.NONE, Resources::plus);
          Resources reported = quota.status().used();
          usage.put(
              namespace.name() + "/" + quota.name(),
              List.of(reported.mapped((key, used) -> counted.orZero(key)), reported));
        }
      }
    }
    return usage;
  }

  @Test
  void arrivesAtTheClustersOwnUsageWithAndWithoutResponses() {
    Map<String, List<Resources>> usage = usage(RECORDED);

    assertThat(usage(RECORDED.stream()
            .map(line -> tree(line).without("responseObject").toString())
            .toList()))
        .hasSize(9)
        .isEqualTo(usage);
    // A name clash and an infeasible resize leave these two overcharged until the next recount.
    usage
        .keySet()
        .removeIf(quota -> quota.startsWith("bystanders/") || quota.startsWith("resizes/"));
    assertThat(usage)
        .hasSize(7)
        .allSatisfy((quota, both) ->
            assertThat(both.get(0).hasValuesOf(both.get(1))).as(quota).isTrue());
  }

  @Test
  void givesADeploymentTheRevisionOfItsReplicaSet() {
    Map<GroupKind, Set<String>> revisions = new HashMap<>();
    for (Fact fact : read(RECORDED).facts()) {
      if (fact.detail() instanceof Detail.State state
          && state.body() instanceof Workload workload) {
        revisions
            .computeIfAbsent(state.meta().kind(), unused -> new HashSet<>())
            .add(workload.template().revision());
      }
    }

    assertThat(revisions.get(Kinds.REPLICA_SET))
        .hasSize(4)
        .isEqualTo(revisions.get(Kinds.DEPLOYMENT));
  }

  @Test
  void remembersDenialsWithoutChangingThem() {
    for (String line : RECORDED) {
      String message =
          JsonIndex.parse(line).get("responseStatus").get("message").text();
      assertThat(Outcomes.denial(message))
          .isEqualTo(DenialText.recognised(message).map(Outcome.Denied::new));
    }
  }
}
