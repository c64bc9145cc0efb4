package dev.headroom.admission;

import dev.headroom.admission.Quantity.Format;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How quantities are read and written. */
final class QuantityText {
  private static final int MAX_LENGTH = 128;
  private static final int MAX_EXPONENT = 100;
  private static final int FEW_DIGITS = 6;
  private static final Pattern SYNTAX = Pattern.compile("([+-]?)0*(\\d*)(?:\\.(\\d*))?(.*)");
  // Kubernetes reads a bare suffix as zero, except for these, which miss its fast path.
  private static final Pattern NO_DIGITS = Pattern.compile("[+-]?\\.?(?:[PE]i|[eE]-0*[1-9]\\d+)");
  private static final Pattern EXPONENT = Pattern.compile("[eE]([+-]?\\d+)");
  private static final Pattern MISSPELT_UNIT = Pattern.compile("(?i)\\s*([kmgtpe])(i?)b?");
  private static final List<String> DECIMAL =
      List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
  private static final int NO_SUFFIX = DECIMAL.indexOf("");
  private static final List<String> BINARY = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
  private static final BigDecimal LARGEST_BINARY = BigDecimal.valueOf(Long.MAX_VALUE);

  private QuantityText() {}

  static Quantity parse(String text) {
    Quantity common = parseCommon(text);
    return common != null ? common : parseAny(text);
  }

  /** A few digits and an everyday suffix, which is nearly every quantity in a log; else null. */
  private static @Nullable Quantity parseCommon(String text) {
    int digits = 0;
    while (digits < text.length() && text.charAt(digits) >= '0' && text.charAt(digits) <= '9') {
      digits++;
    }
    if (digits == 0 || digits > FEW_DIGITS || text.charAt(0) == '0') {
      return null;
    }
    long number = Long.parseLong(text, 0, digits, 10);
    String asDecimal = number % 1000 == 0 ? null : text;
    String asBinary = number % 1024 == 0 ? null : text;
    return switch (text.substring(digits)) {
      case "m" -> Quantity.ofMillis(number, Format.DECIMAL, asDecimal);
      case "" -> Quantity.ofMillis(number * 1000, Format.DECIMAL, asDecimal);
      case "Mi" -> Quantity.ofMillis((number << 20) * 1000, Format.BINARY, asBinary);
      case "Gi" -> Quantity.ofMillis((number << 30) * 1000, Format.BINARY, asBinary);
      default -> null;
    };
  }

  private static Quantity parseAny(String given) {
    if (given.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("a quantity has at most " + MAX_LENGTH + " characters");
    }
    String text = given.strip();
    Matcher parts = SYNTAX.matcher(text);
    if (text.isEmpty() || !parts.matches()) {
      throw notAQuantity(text, "");
    }
    String whole = parts.group(2).isEmpty() ? "0" : parts.group(2);
    String fraction = Objects.requireNonNullElse(parts.group(3), "");
    String suffix = parts.group(4);
    if (NO_DIGITS.matcher(text).matches()) {
      throw notAQuantity(text, suffix);
    }
    BigDecimal number = new BigDecimal(parts.group(1) + whole + "." + fraction);
    if (BINARY.indexOf(suffix) > 0) {
      return binary(text, number, BINARY.indexOf(suffix), fraction.isEmpty());
    }
    boolean named = DECIMAL.contains(suffix);
    int exponent = named ? 3 * (DECIMAL.indexOf(suffix) - NO_SUFFIX) : exponent(text, suffix);
    String digits = whole + fraction;
    int scale = exponent - fraction.length();
    boolean looksCanonical = digits.length() <= 18
        && scale >= -9
        && scale % 3 == 0
        && !digits.endsWith("000")
        && !digits.startsWith("0");
    return Quantity.spelt(
        number.scaleByPowerOfTen(exponent).setScale(9, RoundingMode.UP),
        named ? Format.DECIMAL : Format.EXPONENT,
        looksCanonical ? text : null);
  }

  private static Quantity binary(String text, BigDecimal number, int power, boolean whole) {
    BigDecimal value = number
        .multiply(BigDecimal.valueOf(1L << (10 * power)))
        .setScale(9, RoundingMode.UP)
        .min(LARGEST_BINARY)
        .max(LARGEST_BINARY.negate());
    boolean belowOne = value.signum() != 0 && value.abs().compareTo(BigDecimal.ONE) < 0;
    boolean looksCanonical =
        whole && number.precision() + 3 * power <= 14 && number.longValue() % 8 != 0;
    return Quantity.spelt(
        value, belowOne ? Format.DECIMAL : Format.BINARY, looksCanonical ? text : null);
  }

  private static int exponent(String text, String suffix) {
    Matcher exponent = EXPONENT.matcher(suffix);
    if (!exponent.matches()) {
      throw notAQuantity(text, suffix);
    }
    BigInteger value = new BigInteger(exponent.group(1));
    if (value.abs().compareTo(BigInteger.valueOf(MAX_EXPONENT)) > 0) {
      throw new IllegalArgumentException(
          "\"%s\" has an exponent beyond the limit of %d".formatted(text, MAX_EXPONENT));
    }
    return value.intValue();
  }

  private static IllegalArgumentException notAQuantity(String text, String suffix) {
    String number = text.substring(0, text.length() - suffix.length());
    Matcher unit = MISSPELT_UNIT.matcher(suffix);
    String advice = "write a number with an optional suffix, such as 500m, 2 or 512Mi";
    if (!number.isEmpty() && unit.matches()) {
      String letter = unit.group(1).toUpperCase(Locale.ROOT);
      String decimal = unit.group(2).isEmpty() ? number + letter.replace('K', 'k') + " or " : "";
      advice = "write " + decimal + number + letter + "i";
    }
    return new IllegalArgumentException("\"" + text + "\" is not a quantity; " + advice);
  }

  static String canonical(BigDecimal given, Format format) {
    if (given.signum() == 0) {
      return "0";
    }
    BigDecimal value = given.stripTrailingZeros();
    if (format == Format.BINARY && value.scale() <= 0) {
      BigInteger bytes = value.toBigInteger();
      if (bytes.abs().bitLength() > 10) {
        int power = Math.min(bytes.getLowestSetBit() / 10, BINARY.size() - 1);
        return bytes.shiftRight(10 * power) + BINARY.get(power);
      }
    }
    int thousands = Math.floorDiv(-value.scale(), 3);
    if (format == Format.EXPONENT) {
      return mantissa(value, thousands) + (thousands == 0 ? "" : "e" + 3 * thousands);
    }
    thousands = Math.min(thousands, DECIMAL.size() - 1 - NO_SUFFIX);
    return mantissa(value, thousands) + DECIMAL.get(thousands + NO_SUFFIX);
  }

  private static BigInteger mantissa(BigDecimal value, int thousands) {
    return value.scaleByPowerOfTen(-3 * thousands).toBigInteger();
  }
}
