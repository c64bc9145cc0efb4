package dev.headroom.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A small client for a {@link ControlPlane}. Objects and patches are JSON or YAML text. */
public final class Api {
  private final HttpClient http;
  private final String url;
  private final Map<String, String> headers;

  private Api(HttpClient http, String url, Map<String, String> headers) {
    this.http = http;
    this.url = url;
    this.headers = headers;
  }

  static Api connect(String url, Path certificate, String token) {
    SSLContext tls = Unchecked.call(() -> trusting(certificate));
    return new Api(
        HttpClient.newBuilder().sslContext(tls).build(),
        url,
        Map.of("Authorization", "Bearer " + token, "User-Agent", "kubectl/test"));
  }

  /** The same rights under another name, as the audit log will show it. */
  public Api actingAs(String user, String userAgent) {
    Map<String, String> changed = new HashMap<>(headers);
    changed.put("Impersonate-User", user);
    changed.put("Impersonate-Group", "system:masters");
    changed.put("User-Agent", userAgent);
    return new Api(http, url, changed);
  }

  public Reply create(String object) {
    return post(collectionOf(parse(object)), object);
  }

  public Reply dryRun(String object) {
    return post(collectionOf(parse(object)) + "?dryRun=All", object);
  }

  /** Creates every document of a YAML stream, failing the test on a refusal. */
  public List<JsonNode> mustCreate(String documents) {
    return YAMLMapper.shared()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(documents)
        .readAll()
        .stream()
        .filter(JsonNode::isObject)
        .map(object -> create(object.toString()).succeeded())
        .toList();
  }

  public void createNamespace(String name) {
    mustCreate("{apiVersion: v1, kind: Namespace, metadata: {name: '" + name + "'}}");
  }

  public Reply get(String path) {
    return send("GET", path, "application/json", "");
  }

  public Reply post(String path, String body) {
    return send("POST", path, "application/json", parse(body).toString());
  }

  /** A strategic merge patch. */
  public Reply patch(String path, String patch) {
    return send(
        "PATCH", path, "application/strategic-merge-patch+json", parse(patch).toString());
  }

  public Reply delete(String path) {
    return send("DELETE", path, "application/json", "");
  }

  public Reply send(String method, String path, String contentType, String body) {
    return Unchecked.call(() -> exchange(method, path, contentType, body));
  }

  /** Waits until the quota controller has counted every quota of the namespace. */
  public void awaitQuotas(String namespace) {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
    String quotas = "/api/v1/namespaces/" + namespace + "/resourcequotas";
    while (!get(quotas).succeeded().path("items").valueStream().allMatch(Api::isCounted)) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("quotas were never counted: " + get(quotas).body());
      }
      pause(Duration.ofMillis(50));
    }
    // Admission reads quotas from a cache of its own, which nothing outside can observe.
    pause(Duration.ofMillis(300));
  }

  /** The path of an object that has {@code apiVersion} and {@code kind}. */
  public static String pathOf(JsonNode object) {
    return collectionOf(object) + "/" + object.at("/metadata/name").asString();
  }

  boolean isReady() {
    try {
      return exchange("GET", "/readyz", "application/json", "").ok();
    } catch (IOException notListeningYet) {
      return false;
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private Reply exchange(String method, String path, String contentType, String body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
        .timeout(Duration.ofMinutes(1))
        .header("Content-Type", contentType)
        .method(method, HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::header);
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Reply(response.statusCode(), response.body());
  }

  private static boolean isCounted(JsonNode quota) {
    JsonNode hard = quota.at("/spec/hard");
    return hard.equals(quota.at("/status/hard")) && quota.at("/status/used").size() >= hard.size();
  }

  private static String collectionOf(JsonNode object) {
    String version = object.path("apiVersion").asString();
    String kind = object.path("kind").asString().toLowerCase(Locale.ROOT);
    String namespace = object.at("/metadata/namespace").asString("");
    String plural = kind.endsWith("s") ? kind + "es" : kind.replaceFirst("y$", "ie") + "s";
    return (version.contains("/") ? "/apis/" : "/api/")
        + version
        + (namespace.isEmpty() ? "" : "/namespaces/" + namespace)
        + "/"
        + plural;
  }

  private static JsonNode parse(String text) {
    return YAMLMapper.shared().readTree(text);
  }

  private static void pause(Duration time) {
    Unchecked.call(() -> {
      Thread.sleep(time.toMillis());
      return time;
    });
  }

  private static SSLContext trusting(Path certificates) throws Exception {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    try (InputStream in = Files.newInputStream(certificates)) {
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("trusted-" + store.size(), each);
      }
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return tls;
  }
}
