package dev.headroom.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.testkit.ControlPlane;
import dev.headroom.testkit.Needs;
import dev.headroom.testkit.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** kubeadm, kind and minikube write RSA keys, k3s EC ones; either may be in PKCS #8. */
class ClientCertificateTest {
  private static final List<String> KEYS = List.of("rsa", "rsa-pkcs8", "ec", "ec-pkcs8");

  private static @TempDir Path folder;
  private static ControlPlane plane;

  static List<String> keys() {
    return KEYS;
  }

  @BeforeAll
  static void trustSelfSignedCertificates() throws IOException {
    Program openssl = Program.at(Needs.program("openssl")).in(folder);
    openssl.run("genrsa", "-traditional", "-out", "rsa.key", "2048").succeeded();
    openssl
        .run("ecparam", "-name", "prime256v1", "-genkey", "-noout", "-out", "ec.key")
        .succeeded();
    openssl.run("pkey", "-in", "rsa.key", "-out", "rsa-pkcs8.key").succeeded();
    openssl.run("pkey", "-in", "ec.key", "-out", "ec-pkcs8.key").succeeded();
    StringBuilder trusted = new StringBuilder();
    for (String key : KEYS) {
      String certificate = openssl
          .run("req", "-x509", "-key", key + ".key", "-subj", "/O=system:masters/CN=" + key)
          .succeeded();
      Files.writeString(folder.resolve(key + ".crt"), certificate);
      trusted.append(certificate);
    }
    Path authorities = Files.writeString(folder.resolve("ca.crt"), trusted);
    plane = ControlPlane.with().flags("--client-ca-file=" + authorities).start();
  }

  @AfterAll
  static void stop() {
    if (plane != null) {
      plane.close();
    }
  }

  @ParameterizedTest
  @MethodSource("keys")
  void usesACertificateInTheKubeconfig(String key) throws IOException, InterruptedException {
    assertListsPods("{client-certificate-data: %s, client-key-data: %s}"
        .formatted(base64(key + ".crt"), base64(key + ".key")));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void usesACertificateBesideTheKubeconfig(String key) throws InterruptedException {
    assertListsPods(
        "{client-certificate: %s.crt, client-key: %1$s.key}".formatted(folder.resolve(key)));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void usesACertificateFromAPlugin(String key) throws IOException, InterruptedException {
    Map<String, String> status = Map.of(
        "clientCertificateData", Files.readString(folder.resolve(key + ".crt")),
        "clientKeyData", Files.readString(folder.resolve(key + ".key")));
    Path answer = folder.resolve(key + ".json");
    JsonMapper.shared().writeValue(answer, Map.of("status", status));

    assertListsPods("{exec: {command: cat, args: [" + answer + "]}}");
  }

  private static void assertListsPods(String user) throws InterruptedException {
    try (ApiServer server = ApiServer.connect(plane.kubeconfigFor(user), null)) {
      assertThat(server.get("api/v1/pods")).asString().contains("PodList");
    }
  }

  private static String base64(String file) throws IOException {
    return Base64.getEncoder().encodeToString(Files.readAllBytes(folder.resolve(file)));
  }
}
