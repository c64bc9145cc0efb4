package dev.headroom.cluster;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Joins chunks of bytes into whole lines, holding back an unfinished one. */
final class Lines {
  /** Twenty times what etcd stores for one object. */
  static final int LONGEST = 32 << 20;

  private ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
  private final Runnable onTooLong;
  private boolean dropping;

  Lines(Runnable onTooLong) {
    this.onTooLong = onTooLong;
  }

  /** The lines that this chunk completes, each with its line break. */
  byte[] add(byte[] chunk) {
    int start = startOf(chunk);
    int end = chunk.length;
    while (end > start && chunk[end - 1] != '\n') {
      end--;
    }
    byte[] whole = {};
    if (end > start) {
      unfinished.write(chunk, start, end - start);
      whole = unfinished.toByteArray();
      unfinished = new ByteArrayOutputStream();
    }
    unfinished.write(chunk, end, chunk.length - end);
    if (unfinished.size() > LONGEST) {
      unfinished = new ByteArrayOutputStream();
      dropping = true;
      onTooLong.run();
    }
    return whole;
  }

  static List<byte[]> split(byte[] whole) {
    List<byte[]> lines = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < whole.length; at++) {
      if (whole[at] == '\n') {
        lines.add(Arrays.copyOfRange(whole, start, at));
        start = at + 1;
      }
    }
    return lines;
  }

  byte[] unfinished() {
    return unfinished.toByteArray();
  }

  int unfinishedLength() {
    return unfinished.size();
  }

  private int startOf(byte[] chunk) {
    int start = 0;
    while (dropping && start < chunk.length) {
      dropping = chunk[start++] != '\n';
    }
    // A log truncated under a writer that does not append begins with a hole.
    while (unfinished.size() == 0 && start < chunk.length && chunk[start] == 0) {
      start++;
    }
    return start;
  }
}
