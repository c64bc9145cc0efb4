package dev.headroom.streams;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/**
 * Gives all stores one memory budget, since RocksDB's own are per store and partition. It is public
 * only because Kafka Streams makes it by name.
 */
public final class SharedRocksDb implements RocksDBConfigSetter {
  /** A class of its own, so that it is made only after the native library is loaded. */
  private static final class Budget {
    static final Cache CACHE = new LRUCache(56L << 20);
    static final WriteBufferManager WRITES = new WriteBufferManager(32L << 20, CACHE);
  }

  /** Unpacks it under a fixed name; RocksDB's temporary copies pile up with each crash. */
  static void loadLibrary(Path folder) throws IOException {
    NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
  }

  @Override
  public void setConfig(String store, Options options, Map<String, Object> settings) {
    BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(Budget.CACHE);
    table.setBlockSize(32 << 10);
    options.setTableFormatConfig(table);
    options.setWriteBufferManager(Budget.WRITES);
    options.setCompressionType(CompressionType.LZ4_COMPRESSION);
  }

  @Override
  public void close(String store, Options options) {
    // The budget outlives every store.
  }
}
