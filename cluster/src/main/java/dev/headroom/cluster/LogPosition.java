package dev.headroom.cluster;

import dev.headroom.history.Fact;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * How far a log has been stored. The bytes just before the offset identify the file, since they
 * survive what names and inodes do not: renaming, copying and compression.
 *
 * @param modified when the file was last written, in epoch milliseconds, or some time before
 * @param reached the time of the latest fact stored; 0 if there is none
 */
record LogPosition(long offset, int tailLength, long checksum, long modified, long reached) {
  private static final int TAIL = 4096;

  static LogPosition parse(String text) {
    long[] numbers =
        Arrays.stream(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    return new LogPosition(numbers[0], (int) numbers[1], numbers[2], numbers[3], numbers[4]);
  }

  String text() {
    return offset + " " + tailLength + " " + checksum + " " + modified + " " + reached + "\n";
  }

  /** The start of the first file written after {@code previousModified}. */
  LogPosition rewound(long previousModified) {
    return new LogPosition(0, 0, 0, previousModified, reached);
  }

  /** The position after {@code lines}, which end at {@code end} and hold {@code facts}. */
  LogPosition after(byte[] lines, long end, long fileModified, List<Fact> facts) {
    int length = Math.min(TAIL, lines.length);
    long latest = facts.stream().mapToLong(Fact::time).reduce(reached, Math::max);
    return new LogPosition(
        end, length, checksumOf(lines, lines.length - length), fileModified, latest);
  }

  long tailStart() {
    return offset - tailLength;
  }

  boolean endsWith(byte[] tail) {
    return tail.length == tailLength && checksumOf(tail, 0) == checksum;
  }

  private static long checksumOf(byte[] bytes, int from) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, from, bytes.length - from);
    return sum.getValue();
  }
}
