package dev.headroom.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/** The keys, tokens and settings that a control plane reads from its folder. */
final class ControlPlaneFiles {
  private final Path folder = Unchecked.call(() -> Files.createTempDirectory("control-plane"));

  Path path(String name) {
    return folder.resolve(name);
  }

  Path certificate() {
    return path("certs/apiserver.crt");
  }

  Path write(String name, String text) {
    return Unchecked.call(() -> Files.writeString(path(name), text));
  }

  Path signingKey() {
    KeyPairGenerator generator = Unchecked.call(() -> KeyPairGenerator.getInstance("RSA"));
    generator.initialize(2048);
    byte[] key = generator.generateKeyPair().getPrivate().getEncoded();
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key);
    return write(
        "signing.key", "-----BEGIN PRIVATE KEY-----\n" + text + "\n-----END PRIVATE KEY-----\n");
  }

  /** {@code user} is the user's entry in YAML's flow style. */
  Path kubeconfig(String server, String user) {
    String trust = server.startsWith("https") ? ", certificate-authority: " + certificate() : "";
    return write("kubeconfig-" + UUID.randomUUID(), """
        apiVersion: v1
        kind: Config
        current-context: test
        contexts: [{name: test, context: {cluster: test, user: test}}]
        clusters: [{name: test, cluster: {server: "%s"%s}}]
        users: [{name: test, user: %s}]
        """.formatted(server, trust, user));
  }

  Path auditPolicy(String level) {
    return write("audit-policy.yaml", """
        apiVersion: audit.k8s.io/v1
        kind: Policy
        omitStages: [RequestReceived]
        rules:
          - level: %s
            verbs: [create, update, patch, delete, deletecollection]
            resources:
              - {group: apps}
              - {group: batch}
              - group: ""
                resources: [namespaces, pods, pods/*, persistentvolumeclaims, services,
                            limitranges, resourcequotas, resourcequotas/status]
        """.formatted(level));
  }

  void delete() {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
