package dev.headroom.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FactBatcherTest {
  @Test
  void aBatchHasManyLightFactsOrFewHeavyOnes() {
    Fact light = withId("a");
    Fact heavy = withId("a".repeat(10_000));
    List<List<Fact>> batches = new ArrayList<>();
    FactBatcher batcher = new FactBatcher(3 * Weight.of(light), batches::add);

    Stream.of(light, light, light, heavy, light, heavy, light).forEach(batcher);

    assertThat(batches)
        .containsExactly(List.of(light, light, light), List.of(heavy), List.of(light, heavy));
    assertThat(batcher.takeRest()).containsExactly(light);
    assertThat(batcher.takeRest()).isEmpty();
    assertThat(batcher.count()).isEqualTo(7);
  }

  private static Fact withId(String id) {
    return new Fact(
        NamespaceId.clusterWide("c"),
        1,
        id,
        Fact.Source.WATCH,
        Actor.UNKNOWN,
        new Detail.Gap("pods", 0));
  }
}
