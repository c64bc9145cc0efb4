package dev.headroom.server.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.history.Coverage;
import dev.headroom.history.Times;
import java.util.List;
import org.junit.jupiter.api.Test;

class LivenessTest {
  private static final long END = 1000 * Times.MINUTE;
  private static final long LATER = END + Times.HOUR;
  private static final Coverage AUDITED = new Coverage(END, END, true, List.of());
  private static final Coverage WATCHED = new Coverage(END, LATER, true, List.of());

  @Test
  void takesOldFactsForARecordingUnlessASourceRuns() {
    assertThat(new Liveness(false, true).judge(AUDITED, LATER)).isFalse();
    assertThat(new Liveness(true, false).judge(AUDITED, LATER)).isTrue();
  }

  @Test
  void staysLiveThroughAWebhooksQuietSpell() {
    Liveness liveness = new Liveness(false, false);

    assertThat(liveness.judge(AUDITED, END + Times.MINUTE)).isTrue();
    assertThat(liveness.judge(AUDITED, LATER)).isTrue();
  }

  @Test
  void countsAnotherProcessesWatchOnlyOnASharedKafka() {
    assertThat(new Liveness(false, true).judge(WATCHED, LATER)).isTrue();
    assertThat(new Liveness(false, false).judge(WATCHED, LATER)).isFalse();
  }
}
