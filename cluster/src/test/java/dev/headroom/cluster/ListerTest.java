package dev.headroom.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.history.Fact;
import dev.headroom.testkit.Api;
import dev.headroom.testkit.ControlPlane;
import dev.headroom.workloads.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedControlPlane.class)
class ListerTest {
  private static final String PODS = "/api/v1/namespaces/bulky/pods";
  private static final int LARGE = 12;
  private static final int SMALL = 30;
  private static final String POD = """
      {"metadata":{"name":"p%02d"},
       "spec":{"containers":[{"name":"app","image":"app","env":[{"name":"A","value":"%s"}]}]}}""";

  @Test
  void listsLargeObjectsInSmallPagesThatGrowByDegrees(ControlPlane plane)
      throws InterruptedException {
    Api api = plane.api();
    api.createNamespace("bulky");
    String value = "x".repeat(Lister.LARGEST_PAGE / 8);
    IntStream.range(0, LARGE + SMALL)
        .forEach(n -> api.post(PODS, POD.formatted(n, n < LARGE ? value : "")).succeeded());
    Resource pods = Resource.ALL.stream()
        .filter(each -> each.kind().equals(Kinds.POD))
        .findFirst()
        .orElseThrow();
    List<List<Fact>> pages = new ArrayList<>();

    try (ApiServer server = ApiServer.connect(plane.kubeconfig(), null)) {
      new Lister(server, Collected.CLUSTER, pods, Fact.Source.DUMP).list("bulky", pages::add);
    } finally {
      api.delete(PODS).succeeded();
    }

    Collected all = new Collected();
    pages.forEach(all);
    assertThat(all.alive("bulky")).hasSize(LARGE + SMALL);
    assertThat(pages).hasSizeGreaterThan(2);
    for (int i = 1; i < pages.size(); i++) {
      assertThat(pages.get(i)).hasSizeLessThanOrEqualTo(2 * pages.get(i - 1).size());
    }
  }
}
