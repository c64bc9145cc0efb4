package dev.headroom.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.history.Answers;
import dev.headroom.history.MemoryHistory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final Slots ONE = new Slots(1, "jobs");

  private static HttpServer server;

  @BeforeAll
  static void start() {
    Access access = new Access(new Address("127.0.0.1", 0), Tokens.NONE, null, null);
    server =
        HttpServer.start(access, Answers.from(new MemoryHistory(List.of())), (config, answers) -> {
          config.routes.post(
              "/size",
              context ->
                  context.result("" + Bodies.open(context, Bodies.MEBIBYTE).readAllBytes().length));
          config.routes.get("/job", context -> context.result(ONE.within(() -> "done")));
        });
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void takesABodyRightUpToTheLimit() throws IOException {
    byte[] body = new byte[Bodies.MEBIBYTE];

    assertThat(send(body).body()).isEqualTo("1048576");
    assertThat(send(gzip(body)).body()).isEqualTo("1048576");
  }

  @Test
  void refusesALargerBodyByItsDeclaredLength() {
    Exchange refused = Exchange.post(server, "/size", "", "Content-Length: 1048577");

    assertThat(refused.status()).isEqualTo(413);
    assertThat(refused.body()).contains("the request is larger than 1 MiB");
  }

  @Test
  void refusesABodyThatUnzipsPastTheLimit() throws IOException {
    Exchange refused = send(gzip(new byte[Bodies.MEBIBYTE + 1]));

    assertThat(refused.status()).isEqualTo(413);
    assertThat(refused.body()).contains("the unzipped request is larger than 1 MiB");
  }

  @Test
  void readsEveryMemberOfAConcatenatedGzip() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int i = 0; i < 100; i++) {
      members.write(gzip(new byte[10]));
    }

    assertThat(send(members.toByteArray()).body()).isEqualTo("1000");
  }

  @Test
  void refusesNestedOrTornGzip() throws IOException {
    byte[] zipped = gzip(new byte[1000]);

    assertThat(send(gzip(zipped)).body()).contains("gzipped twice");
    assertThat(send(Arrays.copyOf(zipped, zipped.length - 9)).body()).contains("cut short");
  }

  @Test
  void refusesDeepNesting() {
    Exchange refused = Exchange.post(server, "/api/v1/usage", "[".repeat(1000));

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.body()).contains("nesting depth");
  }

  @Test
  void asksForARetryWhileEverySlotIsTaken() {
    Exchange busy = ONE.within(
        () -> CompletableFuture.supplyAsync(() -> Exchange.get(server, "/job")).join());

    assertThat(busy.status()).isEqualTo(429);
    assertThat(busy.header("Retry-After")).isEqualTo("1");
    assertThat(Exchange.get(server, "/job").body()).isEqualTo("done");
  }

  private static Exchange send(byte[] body) {
    return Exchange.of(server, "POST /size", body);
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(plain);
    }
    return zipped.toByteArray();
  }
}
