package dev.headroom.web.view;

import dev.headroom.admission.Quantity;
import dev.headroom.history.Phrases;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Small pieces of text that several templates need. */
public final class Show {
  private static final DateTimeFormatter FIELD =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Show() {}

  public static String number(long number, boolean atLeast) {
    return String.format(Locale.ROOT, atLeast ? "at least %,d" : "%,d", number);
  }

  public static String number(long number) {
    return number(number, false);
  }

  public static String amount(String key, @Nullable Quantity amount) {
    return amount == null ? "none" : Phrases.amount(key, amount);
  }

  /** A constant as words, such as {@code Audit log}. */
  public static String words(Enum<?> constant) {
    String name = constant.name().replace('_', ' ');
    return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }

  /** The value of a date-and-time field, in UTC. */
  public static String field(@Nullable Instant time) {
    return time == null ? "" : FIELD.format(time);
  }
}
