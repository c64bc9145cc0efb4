package dev.headroom.ingest.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.admission.PodSpec;
import dev.headroom.history.Fact;
import dev.headroom.history.Weight;
import dev.headroom.ingest.Samples;
import dev.headroom.ingest.json.JsonIndex;
import dev.headroom.ingest.objects.PodReader;
import dev.headroom.schemas.Codec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The limits on a namespace go by weight, so whatever a tenant can make large must be weighed. */
class FactWeightTest {
  private static final int LONG = 20_000;

  /** A name is shortened, and a few of those need not be weighed. */
  private static final int UNWEIGHED = LONG / 4;

  private static final Pattern TEXT = Pattern.compile("(?<=[{\\[,:]')[^']*(?=')");
  private static final String CLAIM = """
      {'storageClassName':'fast','volumeAttributesClassName':'gold','resources':{'requests':{'storage':'1Gi'}}}""";
  private static final String DEVICES = "{'devices':{'requests':[{'deviceClassName':'gpu'}]}}";
  private static final String POD = """
      {'containers':[{'name':'app','resources':{'requests':{'cpu':'1'},'limits':{'gpu':null}}}],
       'resources':{'limits':{'memory':'1Gi'}},'overhead':{'disk':'1'},
       'priorityClassName':'high','runtimeClassName':'kata',
       'volumes':[{'name':'scratch','ephemeral':{'volumeClaimTemplate':{'spec':%s}}}],
       'resourceClaims':[{'name':'gpu','resourceClaimTemplateName':'one'}]}""".formatted(CLAIM);
  private static final String TEMPLATE = "'template':{'spec':" + POD + "}";

  /** By group and resource, the members of an object after its metadata. */
  private static final Map<String, String> OBJECTS = Map.ofEntries(
      Map.entry("/pods", "'spec':" + POD + """
          ,'status':{'containerStatuses':[{'name':'app','resources':{'limits':{'cpu':'1'}},'allocatedResources':{'cpu':'1'}}],
           'conditions':[{'type':'PodResizePending','reason':'Infeasible','message':'Node has no room'}]}"""),
      Map.entry("/persistentvolumeclaims", "'spec':" + CLAIM),
      Map.entry("/namespaces", "'spec':{}"),
      Map.entry("/configmaps", "'data':{'a':'b'}"),
      Map.entry("/resourcequotas", """
          'spec':{'hard':{'pods':'1'},'scopes':['Terminating'],'scopeSelector':{'matchExpressions':
            [{'scopeName':'PriorityClass','operator':'In','values':['high']}]}},
          'status':{'hard':{'pods':'1'},'used':{'pods':'1'}}"""),
      Map.entry(
          "/limitranges",
          "'spec':{'limits':[{'type':'Pod','min':{'cpu':'1'},'default':{'cpu':'1'}}]}"),
      Map.entry("/events", """
          'type':'Warning','reason':'FailedCreate','message':'no','lastTimestamp':'2026-01-01T00:00:00Z',
          'involvedObject':{'apiVersion':'apps/v1','kind':'ReplicaSet','name':'web','uid':'r'}"""),
      Map.entry("apps/deployments", "'spec':{" + TEMPLATE + "}"),
      Map.entry(
          "apps/statefulsets",
          "'spec':{" + TEMPLATE + ",'volumeClaimTemplates':[{'metadata':{'name':'data'},'spec':"
              + CLAIM + "}]}"),
      Map.entry(
          "batch/cronjobs",
          "'spec':{'schedule':'* * * * *','jobTemplate':{'spec':{" + TEMPLATE + "}}}"),
      Map.entry(
          "autoscaling/horizontalpodautoscalers",
          "'spec':{'scaleTargetRef':{'kind':'Deployment','name':'web'}}"),
      Map.entry("argoproj.io/workflows", """
          'spec':{'entrypoint':'all','templates':[{'name':'all','steps':[[{'name':'a','template':'one','when':'x'},
            {'name':'b','templateRef':{'name':'shared','template':'two'}}]]},
            {'name':'one','container':{'image':'app','resources':{'requests':{'cpu':'1'}}}}]}"""),
      Map.entry("resource.k8s.io/resourceclaims", "'spec':" + DEVICES),
      Map.entry("resource.k8s.io/resourceclaimtemplates", "'spec':{'spec':" + DEVICES + "}"));

  private static final String ENTRY = """
      {'auditID':'id','verb':'%s','user':{'username':'ann'},'impersonatedUser':{'username':'bo'},'userAgent':'app',
       'objectRef':{'apiGroup':'%s','resource':'%s','namespace':'shop','name':'web','subresource':'%s'},
       'responseStatus':%s,'requestReceivedTimestamp':'2026-01-01T00:00:00Z',
       'requestObject':{'kind':'Thing','metadata':{'name':'web','generateName':'web-','uid':'u',
         'labels':{'spark-role':'executor','spark-app-selector':'a','spark-app-name':'etl','gone':null},
         'annotations':{'kubernetes.io/limit-ranger':'set','gone':null},
         'ownerReferences':[{'apiVersion':'a.io/v1','kind':'Run','name':'r','uid':'o','controller':true}]},%s}}""";
  private static final String ADMITTED = "{'code':200}";
  private static final String DENIED = """
      {'code':403,'message':'pods \\'web\\' is forbidden: exceeded quota: q, requested: pods=1, used: pods=1, limited: pods=1'}""";

  private final Evidence evidence = new Evidence("c");
  private final Set<String> unweighed = new TreeSet<>();
  private int largeFacts;

  @Test
  void noTextOfAWriteMakesAFactLargerThanItsWeight() {
    OBJECTS.forEach((resource, members) -> {
      String[] name = resource.split("/", -1);
      for (List<String> write : List.of(
          List.of("create", "", ADMITTED),
          List.of("create", "", DENIED),
          List.of("patch", "", ADMITTED),
          List.of("patch", "resize", ADMITTED),
          List.of("patch", "status", ADMITTED),
          List.of("delete", "", "{'code':200,'status':'Success','details':{'uid':'u'}}"))) {
        String entry = ENTRY
            .formatted(write.get(0), name[0], name[1], write.get(1), write.get(2), members)
            .replaceAll("\n *", "");
        TEXT.matcher(entry).results().forEach(text -> weigh(resource, entry, text));
      }
    });

    assertThat(unweighed).isEmpty();
    assertThat(largeFacts).isGreaterThan(300);
  }

  @Test
  void aPodWeighsByItsContainersAndTheirResources() {
    assertThat(Weight.of(specOf(1000, ""))).isGreaterThan(1000 * 100);
    assertThat(Weight.of(specOf(1000, "'cpu':'1'")) - Weight.of(specOf(1000, "")))
        .isGreaterThan(1000 * 90);
  }

  @Test
  void theReaderSharesALightPodAndHoldsNoHeavyOne() {
    assertThat(specOf(2, "")).isSameAs(specOf(2, " "));
    assertThat(specOf(1000, "")).isNotSameAs(specOf(1000, " "));
  }

  private static PodSpec specOf(int containers, String requests) {
    String each = "{'name':'app','resources':{'requests':{" + requests + "}}}";
    return PodReader.spec(JsonIndex.parse(Samples.json(
        "{'containers':[" + String.join(",", Collections.nCopies(containers, each)) + "]}")));
  }

  private void weigh(String resource, String entry, MatchResult text) {
    String longer =
        new StringBuilder(entry).insert(text.end(), "x".repeat(LONG)).toString();
    List<Fact> facts = new ArrayList<>();
    evidence.readLines("log", Samples.json(longer).getBytes(UTF_8), facts::add);
    for (Fact fact : facts) {
      int bytes = Codec.FACT.encode(fact).length;
      largeFacts += bytes > LONG ? 1 : 0;
      if (bytes > Weight.of(fact) + UNWEIGHED) {
        unweighed.add(resource + " " + entry.substring(Math.max(0, text.start() - 20), text.end()));
      }
    }
  }
}
