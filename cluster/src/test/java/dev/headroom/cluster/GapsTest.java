package dev.headroom.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.history.Detail;
import dev.headroom.history.Times;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GapsTest {
  private static final long SECOND = Times.SECOND;

  private final Gaps gaps = new Gaps("test", Optional.empty());

  @Test
  void ignoresADroppedConnectionThatResumesAtOnce() {
    gaps.lost(Resource.PODS, 100 * SECOND);
    gaps.regained(Resource.PODS, 101 * SECOND, true);

    assertThat(gaps.due(102 * SECOND)).isEmpty();
    assertThat(gaps.watchedUntil(102 * SECOND)).isEqualTo(102 * SECOND);
  }

  @Test
  void recordsOverlappingInterruptionsAsOneOnceAllAreOver() {
    gaps.lost(Resource.PODS, 100 * SECOND);
    gaps.lost(Resource.JOBS, 101 * SECOND);
    gaps.regained(Resource.PODS, 102 * SECOND, false);
    assertThat(gaps.due(103 * SECOND)).isEmpty();

    gaps.regained(Resource.JOBS, 110 * SECOND, true);

    assertThat(gaps.factsOf(gaps.due(111 * SECOND))).singleElement().satisfies(fact -> {
      assertThat(fact.detail()).isEqualTo(new Detail.Gap("the watch of jobs, pods", 100 * SECOND));
      assertThat(fact.time()).isEqualTo(110 * SECOND);
    });
  }

  @Test
  void claimsNoTimeAsWatchedUntilItsGapIsStored() {
    gaps.lost(Resource.PODS, 100 * SECOND);
    gaps.regained(Resource.PODS, 120 * SECOND, true);
    assertThat(gaps.watchedUntil(121 * SECOND)).isEqualTo(100 * SECOND);

    gaps.stored(gaps.due(121 * SECOND));

    assertThat(gaps.watchedUntil(122 * SECOND)).isEqualTo(122 * SECOND);
  }

  @Test
  void waitsOnlySoLongForAKindThatStaysAway() {
    gaps.lost(Resource.PODS, 100 * SECOND);
    gaps.lost(Resource.JOBS, 100 * SECOND);
    gaps.regained(Resource.PODS, 110 * SECOND, true);

    assertThat(gaps.due(141 * SECOND)).extracting(Gaps.Ended::kind).containsExactly(Resource.PODS);
  }
}
