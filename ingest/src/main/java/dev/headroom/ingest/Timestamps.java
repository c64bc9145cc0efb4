package dev.headroom.ingest;

import dev.headroom.history.Times;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;

/** Reads RFC 3339 times as microseconds. */
final class Timestamps {
  private static final String SHAPE = "0000-00-00T00:00:00.000000000";
  private static final int WHOLE_SECONDS = SHAPE.indexOf('.');

  private Timestamps() {}

  /** 0 if the value is absent, or is the year 1 that Go writes for no time. */
  static long of(Node value) {
    if (!value.exists()) {
      return 0;
    }
    try {
      byte[] bytes = value.bytes();
      int from = value.start() + 1;
      int zone = value.end() - 2;
      long time = isPlainUtc(bytes, from, zone)
          ? plainUtc(bytes, from, zone)
          : Times.micros(OffsetDateTime.parse(value.text()).toInstant());
      return Math.max(0, time);
    } catch (DateTimeException notATime) {
      throw value.malformed(value.key() + " is not a time such as 2025-01-31T09:30:00Z");
    }
  }

  // The JDK's parser alone would cost a third as much as the rest of an entry.
  private static boolean isPlainUtc(byte[] bytes, int from, int zone) {
    int length = zone - from;
    if (length < WHOLE_SECONDS || length > SHAPE.length() || bytes[zone] != 'Z') {
      return false;
    }
    for (int i = 0; i < length; i++) {
      byte found = bytes[from + i];
      if (SHAPE.charAt(i) == '0' ? found < '0' || found > '9' : found != SHAPE.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static long plainUtc(byte[] bytes, int from, int zone) {
    long micros = 0;
    for (int at = from + WHOLE_SECONDS + 1; at <= from + WHOLE_SECONDS + 6; at++) {
      micros = 10 * micros + (at < zone ? bytes[at] - '0' : 0);
    }
    int year = 100 * pair(bytes, from) + pair(bytes, from + 2);
    long day = LocalDate.of(year, pair(bytes, from + 5), pair(bytes, from + 8)).toEpochDay();
    return day * Times.DAY
        + pair(bytes, from + 11) * Times.HOUR
        + pair(bytes, from + 14) * Times.MINUTE
        + pair(bytes, from + 17) * Times.SECOND
        + micros;
  }

  private static int pair(byte[] bytes, int at) {
    return 10 * (bytes[at] - '0') + bytes[at + 1] - '0';
  }
}
