package dev.headroom.schemas;

import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.jspecify.annotations.Nullable;

/**
 * Remembers immutable values by their bytes. A workload's pods all have one spec, and skipping over
 * it costs far less time than building it, and no memory.
 */
final class Recurring {
  private static final int SLOTS = 2048;
  private static final int LARGEST_BYTES = 2048;

  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  private record Entry(byte[] bytes, @Nullable Object value) {}

  private final Schema schema;
  private final Binding.Reader plain;

  // Threads share this without a lock: entries are immutable, and a lost one is only decoded again.
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  private Recurring(Schema schema, Binding.Reader plain) {
    this.schema = schema;
    this.plain = plain;
  }

  static Binding of(Schema schema, Binding plain) {
    return new Binding(new Recurring(schema, plain.reader())::read, plain.writer());
  }

  private @Nullable Object read(Input in) throws IOException {
    int start = in.position();
    GenericDatumReader.skip(schema, in.avro());
    int end = in.position();
    CRC32C hash = new CRC32C();
    hash.update(in.bytes(), start, end - start);
    int slot = (int) hash.getValue() & (SLOTS - 1);
    Entry known = entries[slot];
    if (known != null
        && Arrays.equals(known.bytes(), 0, known.bytes().length, in.bytes(), start, end)) {
      return known.value();
    }
    Object value = plain.read(Input.of(in.bytes(), start, end));
    if (end - start <= LARGEST_BYTES) {
      entries[slot] = new Entry(Arrays.copyOfRange(in.bytes(), start, end), value);
    }
    return value;
  }
}
