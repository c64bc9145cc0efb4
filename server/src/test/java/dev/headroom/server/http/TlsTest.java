package dev.headroom.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.api.Trust;
import dev.headroom.history.Answers;
import dev.headroom.history.MemoryHistory;
import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Program;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
  @TempDir
  Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "genrsa -out KEY",
        "genrsa -traditional -out KEY",
        "ecparam -genkey -name prime256v1 -out KEY"
      })
  void servesWithAKeyInAnyUsualForm(String keyCommand) throws Exception {
    Path certificate = certify("own", keyCommand);
    Access access = new Access(
        new Address("127.0.0.1", 0),
        Tokens.NONE,
        Tls.load(certificate, folder.resolve("own.key")),
        null);

    try (HttpServer server = HttpServer.start(
        access, Answers.from(new MemoryHistory(List.of())), (config, answers) -> {})) {
      HttpResponse<String> response = HttpClient.newBuilder()
          .sslContext(Trust.in(certificate))
          .build()
          .send(
              HttpRequest.newBuilder(server.url().resolve("/livez")).build(),
              HttpResponse.BodyHandlers.ofString());

      assertThat(response.sslSession()).isPresent();
      assertThat(response.body()).isEqualTo("ok\n");
    }
  }

  @Test
  void namesTheFileThatIsWrong() {
    Path certificate = certify("own", "genrsa -out KEY");
    certify("other", "genrsa -out KEY");
    Path key = folder.resolve("other.key");

    assertThatThrownBy(() -> Tls.load(certificate, key))
        .hasMessageContaining("other.key is not the key of");
    assertThatThrownBy(() -> Tls.load(key, key))
        .hasMessageEndingWith("other.key: not a readable PEM certificate");
    assertThatThrownBy(() -> Tls.load(certificate, certificate))
        .hasMessageEndingWith("own.crt: holds no unencrypted PEM private key");
  }

  private Path certify(String name, String keyCommand) {
    Program openssl = Program.at(Needs.program("openssl")).in(folder);
    openssl.run(keyCommand.replace("KEY", name + ".key").split(" ")).succeeded();
    String request =
        "req -x509 -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -key %1$s.key -out %1$s.crt";
    openssl.run(request.formatted(name).split(" ")).succeeded();
    return folder.resolve(name + ".crt");
  }
}
