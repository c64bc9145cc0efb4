package dev.headroom.ingest.files;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.headroom.history.BadInputException;
import dev.headroom.history.Fact;
import dev.headroom.history.FactBatcher;
import dev.headroom.history.Weight;
import dev.headroom.schemas.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Sorted runs of facts in a temporary file, which has no name once open and so is never left. */
final class SpillFile implements AutoCloseable {
  /** Small, since reading a namespace holds one block of each of its runs. */
  private static final long BLOCK_WEIGHT = Weight.MEBIBYTE / 4;

  private record Block(long offset, int bytes, int facts) {}

  private final FileChannel file;
  private long size;

  SpillFile() {
    try {
      file = FileChannel.open(
          Files.createTempFile("headroom-", ".facts"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** One thread appends; afterwards any may read. */
  Iterable<Fact> append(List<Fact> sorted) {
    List<Block> blocks = new ArrayList<>();
    FactBatcher batcher = new FactBatcher(BLOCK_WEIGHT, facts -> blocks.add(write(facts)));
    sorted.forEach(batcher);
    blocks.add(write(batcher.takeRest()));
    return () -> blocks.stream().flatMap(block -> read(block).stream()).iterator();
  }

  private Block write(List<Fact> facts) {
    try {
      byte[] bytes = Codec.FACT.encodeBare(facts);
      Block block = new Block(size, bytes.length, facts.size());
      for (ByteBuffer buffer = ByteBuffer.wrap(bytes); buffer.hasRemaining(); ) {
        size += file.write(buffer, size);
      }
      return block;
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  private List<Fact> read(Block block) {
    ByteBuffer buffer = ByteBuffer.allocate(block.bytes);
    try {
      while (buffer.hasRemaining()) {
        if (file.read(buffer, block.offset + buffer.position()) < 0) {
          throw new IOException("it has been truncated");
        }
      }
      return Codec.FACT.decodeBare(buffer.array(), block.facts);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  private static BadInputException unusable(IOException failure) {
    return new BadInputException(
        "this history needs a temporary file in %s, which failed (%s); make room there, or give Java more memory"
            .formatted(System.getProperty("java.io.tmpdir"), failure.getMessage()),
        failure);
  }
}
