package dev.headroom.ingest.json;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what recent JSON values meant, by their exact bytes. Logs repeat themselves, so this
 * saves both the decoding and the memory of equal copies. Threads share it without locks: an entry
 * is immutable, and losing one costs only time.
 */
public final class Memo<T> {
  private static final int SLOTS = 1 << 12;
  static final int LONGEST = 4096;

  /** A meaning can take ten times the bytes of its JSON, so all are forgotten after this many. */
  static final int MOST_BYTES = 2 * InputLimits.MEBIBYTE;

  private static final byte[] NO_VALUE = {};

  /** What some bytes mean. */
  static final class Entry<T> {
    final Memo<T> memo;
    final T meaning;
    private final byte[] json;

    private Entry(Memo<T> memo, T meaning, byte[] json) {
      this.memo = memo;
      this.meaning = meaning;
      this.json = json;
    }

    /** False for a long value, whose meaning may be as large and is not worth holding. */
    boolean isRemembered() {
      return json.length > 0;
    }

    boolean isOf(byte[] bytes, int start, int end) {
      return json.length == end - start
          && Arrays.mismatch(json, 0, json.length, bytes, start, end) < 0;
    }
  }

  private final Function<Node, T> reader;

  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[SLOTS];

  /** Of the values read since the last forgetting. A race loses a count, which only delays that. */
  private int bytesRead;

  /** {@code reader} must depend on nothing but the value. */
  public Memo(Function<Node, T> reader) {
    this.reader = reader;
  }

  public T of(Node value) {
    return value.meaning(this);
  }

  Entry<T> entryOf(Node value) {
    return entryOf(value, value.bytes(), value.start(), value.end());
  }

  /** The value is known by these bytes, which no other has. */
  Entry<T> entryOf(Node value, byte[] bytes, int start, int end) {
    if (end - start > LONGEST) {
      return new Entry<>(this, reader.apply(value), NO_VALUE);
    }
    int slot = (int) Bytes.hash(bytes, start, end) & (SLOTS - 1);
    Entry<T> entry = entries[slot];
    if (entry == null || !entry.isOf(bytes, start, end)) {
      // Copied first: reading a member may write its own abridged text over these bytes.
      byte[] json = Arrays.copyOfRange(bytes, start, end);
      entry = new Entry<>(this, reader.apply(value), json);
      bytesRead += value.end() - value.start();
      if (bytesRead > MOST_BYTES) {
        Arrays.fill(entries, null);
        bytesRead = 0;
      } else {
        entries[slot] = entry;
      }
    }
    return entry;
  }
}
