package dev.headroom.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.record.internal.FileRecords;
import org.apache.kafka.common.record.internal.Record;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/**
 * All that a stopped server has stored, with Kafka's and RocksDB's compression undone. Avro keeps
 * strings as they are, so they can be searched for.
 */
record StoredBytes(String topics, String stores, String files) {
  static StoredBytes in(Path data) throws IOException, RocksDBException {
    StringBuilder topics = new StringBuilder();
    StringBuilder stores = new StringBuilder();
    StringBuilder files = new StringBuilder();
    try (Stream<Path> all = Files.walk(data)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        String name = file.getFileName().toString();
        if (file.startsWith(data.resolve("kafka")) && name.endsWith(".log")) {
          readSegment(file, topics);
        } else if (name.equals("CURRENT")) {
          readStore(file.getParent(), stores);
        } else if (!name.endsWith("index")) {
          files.append(Files.readString(file, ISO_8859_1));
        }
      }
    }
    return new StoredBytes(topics.toString(), stores.toString(), files.toString());
  }

  /** Which of the three hold the text. */
  List<String> holding(String text) {
    return Stream.of(
            Map.entry("topics", topics), Map.entry("stores", stores), Map.entry("files", files))
        .filter(place -> place.getValue().contains(text))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static void readSegment(Path file, StringBuilder into) throws IOException {
    try (FileRecords segment = FileRecords.open(file.toFile())) {
      for (Record each : segment.records()) {
        Stream.of(each.key(), each.value())
            .filter(Objects::nonNull)
            .map(ISO_8859_1::decode)
            .forEach(into::append);
        Stream.of(each.headers())
            .filter(header -> header.value() != null)
            .forEach(header -> into.append(ISO_8859_1.decode(ByteBuffer.wrap(header.value()))));
      }
    }
  }

  private static void readStore(Path folder, StringBuilder into) throws RocksDBException {
    try (RocksDB store = RocksDB.openReadOnly(folder.toString());
        RocksIterator rows = store.newIterator()) {
      for (rows.seekToFirst(); rows.isValid(); rows.next()) {
        into.append(new String(rows.key(), ISO_8859_1))
            .append(new String(rows.value(), ISO_8859_1));
      }
    }
  }
}
