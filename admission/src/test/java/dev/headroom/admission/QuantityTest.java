package dev.headroom.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected texts are what kube-apiserver 1.34 stores or says. */
class QuantityTest {
  @ParameterizedTest
  @CsvSource(textBlock = """
      0,            0
      -0,           0
      0Gi,          0
      .5,           500m
      5.,           5.
      1.5,          1500m
      3000m,        3
      1000,         1k
      0.1m,         100u
      1.500,        1.500
      +1,           +1
      1E3,          1E3
      1e+3,         1e+3
      1.5e3,        1500
      129e6,        129e6
      1e19,         10e18
      1E,           1E
      2.5Gi,        2560Mi
      0.5Gi,        512Mi
      1024Mi,       1Gi
      1.1Gi,        1181116006400m
      00.5Ki,       512
      0.0001Ki,     102400u
      9Ei,          9223372036854775807
      0.0000000001, 1n
      Mi,           0
      ' 1 ',        1
      """)
  void printsAsKubernetesDoes(String given, String printed) {
    assertThat(Quantity.parse(given)).hasToString(printed);
  }

  @ParameterizedTest
  @CsvSource({
    "1Ki, 1024",
    "1Mi, 1048576",
    "1Gi, 1073741824",
    "1Ti, 1099511627776",
    "1Pi, 1125899906842624",
    "1Ei, 1152921504606846976",
    "1n, 0.000000001",
    "1u, 0.000001",
    "1m, 0.001",
    "1k, 1e3",
    "1M, 1e6",
    "1G, 1e9",
    "1T, 1e12",
    "1P, 1e15",
    "1E, 1e18",
    "12E-2, 0.12"
  })
  void givesEachSuffixItsExactValue(String given, BigDecimal value) {
    assertThat(Quantity.parse(given).value()).isEqualByComparingTo(value);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      1GB    | "1GB" is not a quantity; write 1G or 1Gi
      1K     | "1K" is not a quantity; write 1k or 1Ki
      512MiB | "512MiB" is not a quantity; write 512Mi
      2 gi   | "2 gi" is not a quantity; write 2Gi
      1,5    | "1,5" is not a quantity; write a number with an optional suffix, such as 500m, 2 or 512Mi
      1e     | "1e" is not a quantity; write 1E or 1Ei
      1e101  | "1e101" has an exponent beyond the limit of 100
      """)
  void saysWhatWasProbablyMeant(String given, String message) {
    assertThatThrownBy(() -> Quantity.parse(given)).hasMessage(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", " ", "1 m", "--1", "1.2.3", "0x10", "NaN", "\u0661", "\u00a01", "Ei", "e-10"})
  void refusesWhatKubernetesRefuses(String given) {
    assertThatThrownBy(() -> Quantity.parse(given)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void refusesEndlessDigits() {
    assertThatThrownBy(() -> Quantity.parse("1".repeat(129)))
        .hasMessage("a quantity has at most 128 characters");
  }

  @ParameterizedTest
  @CsvSource({
    "1Gi, 1073741824, 2Gi",
    "1073741824, 1Gi, 2147483648",
    "0, 1Gi, 1Gi",
    "1.500, 0, 1500m"
  })
  void givesASumTheFormatOfItsFirstTermThatIsNotZero(String left, String right, String sum) {
    assertThat(Quantity.parse(left).plus(Quantity.parse(right))).hasToString(sum);
  }

  @ParameterizedTest
  @CsvSource({"0.1m, 1m", "1001u, 2m", "-0.1m, -1m", "1.500, 1.500"})
  void roundsAwayFromZeroToThousandths(String given, String rounded) {
    assertThat(Quantity.parse(given).roundedToMillis()).hasToString(rounded);
  }
}
