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
  private static final int COUNT = 12;
  private static final String POD = """
      {"metadata":{"name":"p%d"},
       "spec":{"containers":[{"name":"app","image":"app","env":[{"name":"A","value":"%s"}]}]}}""";

  @Test
  void listsLargeObjectsInSmallPages(ControlPlane plane) throws InterruptedException {
    Api api = plane.api();
    api.createNamespace("bulky");
    String value = "x".repeat(Lister.LARGEST_PAGE / 8);
    IntStream.range(0, COUNT)
        .forEach(n -> api.post(PODS, POD.formatted(n, value)).succeeded());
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
    assertThat(all.alive("bulky")).hasSize(COUNT);
    assertThat(pages).hasSizeGreaterThan(1);
  }
}
