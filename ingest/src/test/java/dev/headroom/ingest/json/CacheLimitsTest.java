package dev.headroom.ingest.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A tenant chooses how large a value is, so no cache may go by their number alone. */
class CacheLimitsTest {
  @Test
  void anInternerSharesLightValuesAndHoldsNoHeavyOne() {
    Interner<String> interner = new Interner<>(String::length);

    assertThat(interner.of("a".repeat(100))).isSameAs(interner.of("a".repeat(100)));
    assertThat(interner.of("a".repeat(100_000))).isNotSameAs(interner.of("a".repeat(100_000)));
  }

  @Test
  void aMemoCountsTheRepeatedPartsOfWhatItHolds() {
    JsonTemplates templates = new JsonTemplates();
    List<Integer> readings = new ArrayList<>();
    Memo<Boolean> memo = new Memo<>(spec -> readings.add(spec.get("n").count(0)));
    int length = 100_000;
    int tooMany = Memo.MOST_BYTES / length + 1;
    read(templates, "{\"n\":0,\"containers\":[]}");

    IntStream.concat(IntStream.rangeClosed(1, tooMany), IntStream.of(1, 1))
        .mapToObj(n -> "{\"n\":" + n + ",\"containers\":[\"" + "a".repeat(length) + "\"]}")
        .forEach(spec -> memo.of(read(templates, spec)));

    assertThat(readings).hasSize(tooMany + 1).endsWith(tooMany, 1);
  }

  private static Node read(JsonTemplates templates, String text) {
    byte[] json = text.getBytes(UTF_8);
    return templates.read(json, 0, json.length, new JsonIndex());
  }
}
