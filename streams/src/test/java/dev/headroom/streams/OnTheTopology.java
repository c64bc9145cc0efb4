package dev.headroom.streams;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh topology with the default retention, and a namespace to tell of. */
abstract class OnTheTopology {
  final Story shop = Driver.story("shop");
  Driver driver;

  @BeforeEach
  void start(@TempDir Path folder) {
    driver = new Driver(folder, PipelineSettings.DEFAULT_RETENTION);
  }

  @AfterEach
  void stop() {
    driver.close();
  }
}
