package dev.headroom.ingest.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches and hashes of byte ranges, eight bytes at a time. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** The first quote, backslash or control character; {@code end} if there is none. */
  static int endOfPlainText(byte[] bytes, int from, int end) {
    int at = from;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = word(bytes, at);
      // Flipping bit 1 turns the quote into 0x20 and keeps control characters below it.
      long quoteOrControl = (word ^ (2 * ONES)) - 0x21 * ONES;
      long backslash = (word ^ ('\\' * ONES)) - ONES;
      long found = (quoteOrControl | backslash) & ~word & HIGH_BITS;
      if (found != 0) {
        return at + firstFlagged(found);
      }
    }
    while (at < end && bytes[at] != '"' && bytes[at] != '\\' && (bytes[at] & 0xff) >= ' ') {
      at++;
    }
    return at;
  }

  /** The lowest byte whose high bit is set. The JVM's quick compiler has no instruction for it. */
  private static int firstFlagged(long flags) {
    return (int) ((((flags & -flags) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  /** Whether all is ASCII, with no backslash and none of {@code other}. */
  static boolean isAsciiWithout(char other, byte[] bytes, int from, int end) {
    long others = other * ONES;
    long found = 0;
    int at = from;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = word(bytes, at);
      found |= word | ((word ^ others) - ONES) | ((word ^ ('\\' * ONES)) - ONES);
    }
    while (at < end && bytes[at] >= 0 && bytes[at] != other && bytes[at] != '\\') {
      at++;
    }
    return at == end && (found & HIGH_BITS) == 0;
  }

  public static int countLineBreaks(byte[] bytes, int from, int end) {
    int count = 0;
    for (int at = from; at < end; at++) {
      count += bytes[at] == '\n' ? 1 : 0;
    }
    return count;
  }

  public static long hash(byte[] bytes, int from, int end) {
    long hash = (long) end - from;
    int last = end - Long.BYTES;
    if (last < from) {
      for (int at = from; at < end; at++) {
        hash = (hash << Byte.SIZE) | (bytes[at] & 0xff);
      }
      return mix(hash);
    }
    for (int at = from; at < last; at += Long.BYTES) {
      hash = mix(hash + word(bytes, at));
    }
    return mix(mix(hash + word(bytes, last)));
  }

  /** Eight bytes, little-endian. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  static void putWord(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  public static long mix(long value) {
    long spread = value * 0x9E3779B97F4A7C15L;
    return spread ^ (spread >>> 29);
  }
}
