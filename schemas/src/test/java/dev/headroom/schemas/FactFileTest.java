package dev.headroom.schemas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.history.Actor;
import dev.headroom.history.BadInputException;
import dev.headroom.history.Detail;
import dev.headroom.history.Fact;
import dev.headroom.history.NamespaceId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FactFileTest {
  private final Samples samples = new Samples(3);
  private final List<Fact> facts =
      Stream.generate(() -> samples.next(Fact.class)).limit(2000).toList();

  @Test
  void givesBackItsFactsInOrder() throws IOException {
    assertThat(read(write(facts))).isEqualTo(facts);
    assertThat(read(write(List.of()))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 15, 16, 17, 500, 30_000})
  void refusesAFileThatIsCutShort(int missing) throws IOException {
    byte[] whole = write(facts);

    assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - missing)))
        .isInstanceOf(BadInputException.class)
        .hasMessage("history.avro: this Avro file is damaged or cut short; export it again");
  }

  @Test
  void refusesABlockHeaderThatIsCutOrClaimsGigabytes() throws IOException {
    for (byte[] header : List.of(new byte[] {2}, new byte[] {2, -2, -1, -1, -1, 0x0E})) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      bytes.writeBytes(write(facts.subList(0, 3)));
      bytes.writeBytes(header);

      assertThatThrownBy(() -> read(bytes.toByteArray())).isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void refusesABlockThatInflatesPastTheLimit() throws IOException {
    Detail huge = new Detail.Gap("x".repeat(Blocks.LARGEST_BYTES), 0);
    byte[] bytes = write(List.of(
        new Fact(NamespaceId.clusterWide("a"), 0, "", Fact.Source.WATCH, Actor.UNKNOWN, huge)));

    assertThatThrownBy(() -> read(bytes)).isInstanceOf(BadInputException.class);
  }

  @Test
  void refusesSomebodyElsesAvroFile() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<String> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
      file.create(Schema.create(Schema.Type.STRING), bytes).append("text");
    }

    assertThatThrownBy(() -> read(bytes.toByteArray()))
        .hasMessage(
            "history.avro: this Avro file is not an export of this or an earlier version of Headroom");
  }

  private static byte[] write(List<Fact> facts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (FactFile file = FactFile.writingTo(bytes)) {
      facts.forEach(file::append);
    }
    return bytes.toByteArray();
  }

  private static List<Fact> read(byte[] bytes) {
    List<Fact> read = new ArrayList<>();
    FactFile.read(new ByteArrayInputStream(bytes), "history.avro", read::add);
    return read;
  }
}
