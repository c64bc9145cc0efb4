package dev.headroom.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Laws over seeded random quantities, on both sides of the edge of the compact representation. */
class QuantityLawsTest {
  private static final int ROUNDS = 2_000;
  private static final List<String> SUFFIXES = List.of(
      "", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "e3",
      "E-2", "e17");

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void readsBackWhatItPrints(long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < ROUNDS; i++) {
      Quantity given = any(random);
      Quantity canonical = given.plus(Quantity.ZERO);
      assertThat(Quantity.parse(given.toString())).isEqualTo(given);
      assertThat(Quantity.parse(canonical.toString())).isEqualTo(given).hasSameHashCodeAs(given);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void calculatesAsExactlyAsDecimals(long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < ROUNDS; i++) {
      Quantity left = any(random);
      Quantity right = any(random);
      assertThat(left.plus(right).value()).isEqualByComparingTo(left.value().add(right.value()));
      assertThat(left.plus(right).minus(right)).isEqualTo(left).hasSameHashCodeAs(left);
      assertThat(left.times(3)).isEqualTo(left.plus(left).plus(left));
      assertThat(left.exceeds(right)).isEqualTo(left.value().compareTo(right.value()) > 0);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void roundsAwayFromZeroByLessThanOneStep(long seed) {
    Random random = new Random(seed);
    for (int i = 0; i < ROUNDS; i++) {
      Quantity given = any(random);
      BigDecimal rounded = given.roundedToMillis().value();
      assertThat(rounded.stripTrailingZeros().scale()).isLessThanOrEqualTo(3);
      assertThat(rounded.abs().subtract(given.value().abs()))
          .isNotNegative()
          .isLessThan(new BigDecimal("0.001"));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void readsOrClearlyRefusesAnyText(long seed) {
    Random random = new Random(seed);
    String alphabet = "0011223459..+-eEinumkKMGTP B\n";
    int read = 0;
    for (int i = 0; i < 5 * ROUNDS; i++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(8), 0, alphabet.length())
          .forEach(at -> text.append(alphabet.charAt(at)));
      try {
        Quantity quantity = Quantity.parse(text.toString());
        assertThat(Quantity.parse(quantity.toString())).as("%s", text).isEqualTo(quantity);
        read++;
      } catch (IllegalArgumentException refusal) {
        assertThat(refusal).hasMessageMatching("(?s)\".*\" (is not a quantity|has an exponent).*");
      }
    }
    assertThat(read).isBetween(ROUNDS / 2, 4 * ROUNDS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "m", "Mi", "Gi"})
  void readsCommonSpellingsAsItReadsAnyOther(String suffix) {
    IntStream.concat(IntStream.range(0, 3_100), IntStream.of(999_424, 999_999, 1_000_000))
        .forEach(number -> {
          // A leading blank means nothing, but is not common.
          Quantity plain = Quantity.parse(" " + number + suffix);
          assertThat(Quantity.parse(number + suffix))
              .matches(plain::isSpeltLike)
              .hasToString(plain.toString());
        });
  }

  @Test
  void doesNotOverflowWhereThousandthsWould() {
    Quantity step = Quantity.parse("2305843009213693951m");
    Quantity sum = Quantity.ZERO;
    for (int count = 1; count <= 9; count++) {
      sum = sum.plus(step);
      assertThat(sum.value())
          .isEqualByComparingTo(step.value().multiply(BigDecimal.valueOf(count)));
    }
  }

  private static Quantity any(Random random) {
    long whole = random.nextLong(1L << random.nextInt(1, 40)) << random.nextInt(12);
    String fraction = random.nextInt(3) == 0 ? "." + random.nextInt(2000) : "";
    String sign = random.nextInt(8) == 0 ? "-" : "";
    return Quantity.parse(sign + whole + fraction + SUFFIXES.get(random.nextInt(SUFFIXES.size())));
  }
}
