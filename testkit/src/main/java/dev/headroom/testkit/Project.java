package dev.headroom.testkit;

import java.nio.file.Path;
import java.util.Objects;

/** Where the checkout is. */
public final class Project {
  private Project() {}

  public static Path root() {
    return Path.of(Objects.requireNonNull(
        System.getProperty("headroom.root"), "Maven sets the system property headroom.root"));
  }

  public static Path file(String relative) {
    return root().resolve(relative);
  }
}
