package dev.headroom.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A program in the background. Closing kills it, and so does the end of the test JVM. */
public final class Running implements AutoCloseable {
  /** Long enough for the launcher to build the product on a busy machine. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Path out = Files.createTempFile("headroom-test", ".out");
  private final Path err = Files.createTempFile("headroom-test", ".err");
  private final Process process;
  private final Thread reaper = new Thread(this::kill);

  Running(ProcessBuilder builder) throws IOException {
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    Runtime.getRuntime().addShutdownHook(reaper);
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public OutputStream input() {
    return process.getOutputStream();
  }

  public String out() {
    return read(out);
  }

  public String err() {
    return read(err);
  }

  /** Waits for a condition, and fails with the program's output if it exits first. */
  public Running await(BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      if (endsWithin(Duration.ofMillis(50)) || Instant.now().isAfter(deadline)) {
        throw new AssertionError("the program never got there:\n" + err() + out());
      }
    }
    return this;
  }

  /** Sends SIGTERM and waits. */
  public Finished stop() {
    process.destroy();
    return finish();
  }

  /** As {@code kill -9}, for the program and its children. */
  public void kill() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    endsWithin(PATIENCE);
  }

  /** Waits for the program to end by itself. */
  public Finished finish() {
    if (!endsWithin(PATIENCE)) {
      throw new AssertionError("the program did not end:\n" + err() + out());
    }
    return new Finished(process.exitValue(), out(), err());
  }

  Finished finishAfter(String text) {
    try (OutputStream input = input()) {
      input.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException ignored) {
      // A program may exit without reading its input; its exit code tells the rest.
    }
    return finish();
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(reaper);
    Unchecked.call(() -> Files.deleteIfExists(out));
    Unchecked.call(() -> Files.deleteIfExists(err));
  }

  private boolean endsWithin(Duration time) {
    return Unchecked.call(() -> process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS));
  }

  private static String read(Path file) {
    return new String(Unchecked.call(() -> Files.readAllBytes(file)), StandardCharsets.UTF_8);
  }
}
