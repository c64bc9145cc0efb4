package dev.headroom.ingest;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what recent JSON values meant, by their exact bytes. Logs repeat themselves, so this
 * saves both the decoding and the memory of equal copies. Threads share it without locks: an entry
 * is immutable, and losing one costs only time.
 */
final class Memo<T> {
  private static final int SLOTS = 1 << 12;
  private static final int LONGEST = 4096;

  private record Entry<T>(
      @SuppressWarnings("ArrayRecordComponent") byte[] json, T meaning) {}

  private final Function<Node, T> reader;

  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[SLOTS];

  /** {@code reader} must depend on nothing but the value. */
  Memo(Function<Node, T> reader) {
    this.reader = reader;
  }

  T of(Node value) {
    byte[] bytes = value.bytes();
    int start = value.start();
    int end = value.end();
    if (end - start > LONGEST) {
      return reader.apply(value);
    }
    int slot = (int) Bytes.hash(bytes, start, end) & (SLOTS - 1);
    Entry<T> entry = entries[slot];
    if (entry == null || !Arrays.equals(entry.json, 0, entry.json.length, bytes, start, end)) {
      entry = new Entry<>(Arrays.copyOfRange(bytes, start, end), reader.apply(value));
      entries[slot] = entry;
    }
    return entry.meaning;
  }
}
