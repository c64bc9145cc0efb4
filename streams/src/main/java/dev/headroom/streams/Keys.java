package dev.headroom.streams;

import dev.headroom.history.NamespaceId;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;

/** Keys of topics and stores. Their byte order groups a namespace's rows, in order of time. */
final class Keys {
  private Keys() {}

  /** The key of a record in the history topic. */
  static byte[] label(NamespaceId namespace) {
    return (namespace.cluster() + "/" + namespace.name()).getBytes(StandardCharsets.UTF_8);
  }

  /** As Kafka's own producer would choose for the label. */
  static int partitionOf(NamespaceId namespace, int partitions) {
    return Utils.toPositive(Utils.murmur2(label(namespace))) % partitions;
  }

  /** The start of every store key of this namespace. */
  static byte[] of(NamespaceId namespace) {
    return plus(plus(new byte[0], namespace.cluster()), namespace.name());
  }

  /** With its length first, so that no text is the start of another. */
  static byte[] plus(byte[] prefix, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(prefix.length + Integer.BYTES + bytes.length)
        .put(prefix)
        .putInt(bytes.length)
        .put(bytes)
        .array();
  }

  static NamespaceId namespaceOf(Bytes key) {
    ByteBuffer bytes = ByteBuffer.wrap(key.get());
    return new NamespaceId(text(bytes), text(bytes));
  }

  static Bytes at(byte[] prefix, long time, String id) {
    return at(prefix, time, id.getBytes(StandardCharsets.UTF_8));
  }

  /** After every key with this prefix and time, since UTF-8 has no byte 0xFF. */
  static Bytes after(byte[] prefix, long time) {
    return at(prefix, time, new byte[] {(byte) 0xFF});
  }

  static long timeOf(Bytes key, byte[] prefix) {
    return ByteBuffer.wrap(key.get()).getLong(prefix.length) ^ Long.MIN_VALUE;
  }

  private static Bytes at(byte[] prefix, long time, byte[] rest) {
    return Bytes.wrap(ByteBuffer.allocate(prefix.length + Long.BYTES + rest.length)
        .put(prefix)
        .putLong(time ^ Long.MIN_VALUE)
        .put(rest)
        .array());
  }

  private static String text(ByteBuffer bytes) {
    byte[] text = new byte[bytes.getInt()];
    bytes.get(text);
    return new String(text, StandardCharsets.UTF_8);
  }
}
