package dev.headroom.cluster;

import dev.headroom.history.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** A little text that outlives the process. A crash leaves the old text or the new, never a mix. */
record StateFile(Path path) {
  <T> Optional<T> read(Function<String, T> parser) {
    try {
      return Optional.of(parser.apply(Files.readString(path).strip()));
    } catch (NoSuchFileException firstStart) {
      return Optional.empty();
    } catch (IOException e) {
      throw new BadInputException(path + ": cannot be read; check its permissions", e);
    } catch (RuntimeException e) {
      throw new BadInputException(path + ": damaged; delete it, which loses no history", e);
    }
  }

  void write(String text) throws IOException {
    Path next = path.resolveSibling(path.getFileName() + ".next");
    Files.createDirectories(Objects.requireNonNull(path.toAbsolutePath().getParent()));
    Files.writeString(
        next,
        text,
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.DSYNC);
    Files.move(next, path, StandardCopyOption.ATOMIC_MOVE);
  }
}
