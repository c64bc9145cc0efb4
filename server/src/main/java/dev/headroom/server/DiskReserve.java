package dev.headroom.server;

import dev.headroom.history.UnreachableException;
import dev.headroom.server.http.Bodies;
import java.nio.file.Path;

/**
 * Stops intake before the disk is full. A broker that meets a full disk halts, whereas a refused
 * sender tries again and queries go on.
 */
record DiskReserve(Path folder, long bytes) {
  void require() {
    long free = folder.toFile().getUsableSpace();
    if (free < bytes) {
      throw new UnreachableException(
          "the disk of %s is full (less than the reserve of %d MiB is free), so nothing new is accepted; free space or grow the volume"
              .formatted(folder, bytes / Bodies.MEBIBYTE));
    }
  }
}
