package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeArgumentsTest {
  @ParameterizedTest
  @CsvSource({"90s,PT90S", "1h30m,PT90M", "7d,P7D", "250ms,PT0.25S"})
  void readsLengthsOfTime(String text, Duration length) {
    assertThat(TimeArguments.duration(text)).isEqualTo(length);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-01-31,2026-01-31T00:00:00Z",
    "2026-01-31T09:30:00+01:00,2026-01-31T08:30:00Z",
    "2026-01-31 09:30:00Z,2026-01-31T09:30:00Z"
  })
  void readsTimesAlsoAsTablesPrintThem(String text, Instant time) {
    assertThat(TimeArguments.instant(text)).isEqualTo(time);
  }

  @Test
  void refusesATimeWithoutAZone() {
    assertThatThrownBy(() -> TimeArguments.instant("2026-01-31T09:30:00"))
        .hasMessageContaining("a time with its zone");
  }
}
