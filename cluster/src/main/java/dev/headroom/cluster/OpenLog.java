package dev.headroom.cluster;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The file that had the log's name when it was opened; it stays readable if moved or deleted. */
final class OpenLog implements AutoCloseable {
  private final Path path;
  private final @Nullable Object key;
  private final RandomAccessFile file;
  private long modified;

  OpenLog(Path path) throws IOException {
    // The key is taken first: a rotation in between then shows as a replacement, and loses nothing.
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    this.path = path;
    this.key = attributes.fileKey();
    this.modified = attributes.lastModifiedTime().toMillis();
    this.file = new RandomAccessFile(path.toFile(), "r");
  }

  byte[] read(long offset, int most) throws IOException {
    byte[] bytes = new byte[(int) Math.max(0, Math.min(most, file.length() - offset))];
    file.seek(offset);
    int count = Math.max(0, file.read(bytes));
    return count == bytes.length ? bytes : Arrays.copyOf(bytes, count);
  }

  /** False for another file, and for this one once it has been truncated. */
  boolean holds(LogPosition position) throws IOException {
    return position.endsWith(read(position.tailStart(), position.tailLength()));
  }

  /** Whether the writer has moved on. Until the new file has content, it may still write here. */
  boolean isReplaced() throws IOException {
    try {
      BasicFileAttributes named = Files.readAttributes(path, BasicFileAttributes.class);
      if (Objects.equals(named.fileKey(), key)) {
        modified = named.lastModifiedTime().toMillis();
        return false;
      }
      return named.size() > 0;
    } catch (NoSuchFileException betweenFiles) {
      return false;
    }
  }

  long modified() {
    return modified;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
