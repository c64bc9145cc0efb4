package dev.headroom.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.history.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @TempDir
  Path root;

  @Test
  void remembersItsCluster() throws IOException {
    DataFolder.open(root.resolve("new/data"), "prod").close();

    try (DataFolder second = DataFolder.open(root.resolve("new/data"), null)) {
      assertThat(second.cluster()).isEqualTo("prod");
    }
  }

  @Test
  void refusesANewerFormatAndLeavesItUntouched() throws IOException {
    Path identity = Files.writeString(root.resolve(DataFolder.IDENTITY), "format=2\n");

    assertThatThrownBy(() -> DataFolder.open(root, "prod"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("has format 2, and this Headroom reads up to 1");
    assertThat(root.toFile().list()).containsExactly(DataFolder.IDENTITY);
    assertThat(identity).hasContent("format=2");
  }

  @Test
  void refusesAFile() throws IOException {
    Path file = Files.createFile(root.resolve("file"));

    assertThatThrownBy(() -> DataFolder.open(file, null))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(file.toString(), "--data");
  }
}
