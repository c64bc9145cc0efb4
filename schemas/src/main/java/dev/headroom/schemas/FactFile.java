package dev.headroom.schemas;

import dev.headroom.history.BadInputException;
import dev.headroom.history.Fact;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;

/** History as an Avro container file, which starts with the bytes {@code Obj\1}. */
public final class FactFile implements Closeable {
  private final DataFileWriter<Fact> file = new DataFileWriter<>(new FactWriter());

  private FactFile() {}

  /** Closing the result closes the stream. */
  public static FactFile writingTo(OutputStream out) throws IOException {
    FactFile created = new FactFile();
    created.file.setCodec(CodecFactory.deflateCodec(3)).create(Codec.FACT.schema(), out);
    return created;
  }

  public void append(Fact fact) {
    try {
      file.append(fact);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /**
   * Gives each fact of a file, and closes the stream.
   *
   * @param name what messages call the file
   * @throws BadInputException if it holds something else, or is damaged or cut short
   */
  public static void read(InputStream in, String name, Consumer<Fact> action) {
    try (in) {
      Blocks blocks = new Blocks(in);
      Schema writer = schemaOf(blocks, name);
      for (Blocks.Block block = blocks.next(); block != null; block = blocks.next()) {
        for (long i = 0; i < block.count(); i++) {
          action.accept(Codec.FACT.read(writer, block.values()));
        }
      }
    } catch (IOException | AvroRuntimeException | Codec.UnreadableException e) {
      throw new BadInputException(
          name + ": this Avro file is damaged or cut short; export it again", e);
    }
  }

  private static Schema schemaOf(Blocks blocks, String name) {
    Schema writer = Codec.FACT.versionLike(blocks.schema());
    if (writer == null || !blocks.isDeflated()) {
      throw new BadInputException(
          name + ": this Avro file is not an export of this or an earlier version of Headroom");
    }
    return writer;
  }

  private static final class FactWriter implements DatumWriter<Fact> {
    @Override
    public void setSchema(Schema schema) {}

    @Override
    public void write(Fact fact, Encoder out) throws IOException {
      Codec.FACT.write(fact, out);
    }
  }
}
