package dev.headroom.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** Times and lengths of time as people type them. */
final class TimeArguments {
  private static final Pattern PART = Pattern.compile("(\\d{1,6})(ms|[smhdw])");
  private static final Pattern LENGTH = Pattern.compile("(?:" + PART.pattern() + "){1,6}");

  private TimeArguments() {}

  static Duration duration(String text) {
    if (!LENGTH.matcher(text).matches()) {
      throw new TypeConversionException(
          "\"" + text + "\" is no length of time; write it like 90s, 1h30m or 7d");
    }
    return PART.matcher(text)
        .results()
        .map(part -> unit(part.group(2)).multipliedBy(Long.parseLong(part.group(1))))
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static Duration unit(String suffix) {
    return switch (suffix) {
      case "ms" -> Duration.ofMillis(1);
      case "s" -> Duration.ofSeconds(1);
      case "m" -> Duration.ofMinutes(1);
      case "h" -> Duration.ofHours(1);
      case "d" -> Duration.ofDays(1);
      default -> Duration.ofDays(7);
    };
  }

  /** An age counts back from the clock, and a bare date starts at midnight UTC. */
  static Instant instant(String text) {
    if (LENGTH.matcher(text).matches()) {
      return Instant.now().minus(duration(text));
    }
    try {
      return text.length() == "2026-01-31".length()
          ? LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant()
          : OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    } catch (DateTimeParseException malformed) {
      throw new TypeConversionException("\"" + text
          + "\" is no time; write an age like 2h or 7d, a date, or a time with its zone like"
          + " 2026-01-31T09:30:00Z");
    }
  }
}
