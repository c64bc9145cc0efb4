package dev.headroom.admission;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An exact Kubernetes quantity. Equal values are equal however they are spelt; the format only
 * decides how the value prints.
 */
public final class Quantity implements Comparable<Quantity> {
  public static final Quantity ZERO = of(0);
  public static final Quantity ONE = of(1);

  /** The family of suffixes that a value prints with. */
  public enum Format {
    DECIMAL,
    BINARY,
    EXPONENT
  }

  // Nearly every value is a whole number of thousandths; only the rest pay for a BigDecimal.
  private final long millis;
  private final @Nullable BigDecimal wide;
  private final Format format;
  private final @Nullable String spelling;

  private Quantity(
      long millis, @Nullable BigDecimal wide, Format format, @Nullable String spelling) {
    this.millis = millis;
    this.wide = wide;
    this.format = format;
    this.spelling = spelling;
  }

  /**
   * Reads a quantity as the API server does.
   *
   * @throws IllegalArgumentException with the cause and, where there is one, the likely meaning
   */
  public static Quantity parse(String text) {
    return QuantityText.parse(text);
  }

  public static Quantity of(long units) {
    return units == (int) units
        ? ofMillis(units * 1000, Format.DECIMAL, null)
        : of(BigDecimal.valueOf(units), Format.DECIMAL);
  }

  public static Quantity of(BigDecimal value, Format format) {
    return spelt(value, format, null);
  }

  static Quantity ofMillis(long millis, Format format, @Nullable String spelling) {
    return new Quantity(millis, null, format, spelling);
  }

  static Quantity spelt(BigDecimal value, Format format, @Nullable String spelling) {
    BigDecimal thousandths = value.movePointRight(3).stripTrailingZeros();
    if (thousandths.scale() <= 0 && thousandths.toBigInteger().bitLength() < Long.SIZE - 2) {
      return new Quantity(thousandths.longValueExact(), null, format, spelling);
    }
    return new Quantity(0, value.stripTrailingZeros(), format, spelling);
  }

  public BigDecimal value() {
    return wide != null ? wide : BigDecimal.valueOf(millis, 3);
  }

  public Format format() {
    return format;
  }

  public int signum() {
    return wide != null ? wide.signum() : Long.signum(millis);
  }

  public boolean isZero() {
    return signum() == 0;
  }

  public boolean isWhole() {
    return wide != null ? wide.scale() <= 0 : millis % 1000 == 0;
  }

  public boolean exceeds(Quantity other) {
    return compareTo(other) > 0;
  }

  /** The sum, in this format unless this is zero. */
  public Quantity plus(Quantity other) {
    return combined(other, 1);
  }

  public Quantity minus(Quantity other) {
    return combined(other, -1);
  }

  private Quantity combined(Quantity other, int sign) {
    Format kept = isZero() ? other.format : format;
    long sum = millis + sign * other.millis;
    if (wide == null && other.wide == null && Math.abs(sum) < 1L << (Long.SIZE - 3)) {
      return new Quantity(sum, null, kept, null);
    }
    return of(value().add(other.value().multiply(BigDecimal.valueOf(sign))), kept);
  }

  public Quantity times(long factor) {
    return of(value().multiply(BigDecimal.valueOf(factor)), format);
  }

  /** The larger; this one on a tie. */
  public Quantity max(Quantity other) {
    return other.exceeds(this) ? other : this;
  }

  /** Rounded away from zero to thousandths, as the API server rounds every resource list. */
  public Quantity roundedToMillis() {
    return wide == null || wide.scale() <= 3 ? this : of(wide.setScale(3, RoundingMode.UP), format);
  }

  public Quantity roundedToUnits() {
    return isWhole() ? this : of(value().setScale(0, RoundingMode.UP), format);
  }

  /** The value as it comes back from storage, which keeps only its text. */
  Quantity stored() {
    if (format != Format.BINARY || (wide == null && millis % 1_024_000 == 0)) {
      return this;
    }
    return wide == null ? new Quantity(millis, null, Format.DECIMAL, null) : parse(toString());
  }

  /** Whether the two also print alike, alone and in a sum. */
  public boolean isSpeltLike(Quantity other) {
    return equals(other)
        && (format == other.format || isZero())
        && (Objects.equals(spelling, other.spelling) || toString().equals(other.toString()));
  }

  @Override
  public int compareTo(Quantity other) {
    return wide == null && other.wide == null
        ? Long.compare(millis, other.millis)
        : value().compareTo(other.value());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Quantity quantity && compareTo(quantity) == 0;
  }

  @Override
  public int hashCode() {
    return wide == null ? Long.hashCode(millis) : wide.hashCode();
  }

  /** The text that Kubernetes would write. */
  @Override
  public String toString() {
    return spelling != null ? spelling : QuantityText.canonical(value(), format);
  }
}
