package dev.headroom.benchmarks;

import dev.headroom.api.Json;
import dev.headroom.api.ServerClient;
import dev.headroom.schemas.FactFile;
import dev.headroom.testkit.Ports;
import dev.headroom.testkit.Program;
import dev.headroom.testkit.Running;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A {@code headroom serve} of its own, on an empty data folder. */
final class Served implements AutoCloseable {
  private final String address = "127.0.0.1:" + Ports.free();
  private final ServerClient client = new ServerClient("http://" + address, null);
  private final Running process;

  Served(Path data) {
    process = Program.headroom()
        .start("serve", "--no-watch", "--data", data.toString(), "--listen", address)
        .await(this::isReady);
  }

  private boolean isReady() {
    try {
      client.get("/readyz").close();
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  /** The response's bytes, unparsed, so that the client's work is not timed. */
  byte[] get(String path) {
    try (InputStream answer = client.get(path)) {
      return answer.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  JsonNode items(String query) {
    return Json.MAPPER.readTree(get("/api/v1/" + query)).path("items");
  }

  /** As the API server's webhook does, which sends a batch again when it is told to wait. */
  void postAudit(byte[] batch) {
    while (true) {
      try {
        client.post("/audit", out -> out.write(batch)).close();
        return;
      } catch (ServerClient.BusyException busy) {
        Thread.onSpinWait();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  /** An import returns once everything sent before it is visible, even an empty one. */
  void awaitVisible() {
    try {
      client.post("/import", out -> FactFile.writingTo(out).close()).close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Until it has used less than a fifth of a core for two seconds, and so has no work left. */
  void awaitIdle() {
    ProcessHandle handle = ProcessHandle.of(process.pid()).orElseThrow();
    Supplier<Duration> used = () -> handle.info().totalCpuDuration().orElseThrow();
    Duration before;
    do {
      before = used.get();
      LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
    } while (used.get().minus(before).toMillis() > 400);
  }

  long peakResidentMebibytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }

  @Override
  public void close() {
    process.close();
  }
}
