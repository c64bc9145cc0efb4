package dev.headroom.cluster;

import dev.headroom.history.BadInputException;
import dev.headroom.history.UnreachableException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Read-only access to one cluster. Objects stay raw JSON: no model is built and none is cached. */
public final class ApiServer implements AutoCloseable {
  /** The API server itself gives up on a list after a minute. */
  private static final Duration ANSWER_TIME = Duration.ofSeconds(70);

  /** As many as kubectl makes when it is told to come back later. */
  private static final int MOST_RETRIES = 10;

  private static final int LONGEST_WAIT_SECONDS = 60;

  static final int ANY_LENGTH = Integer.MAX_VALUE - 1;

  private Connection connection;

  private ApiServer(Kubeconfig kubeconfig) {
    this.connection = open(kubeconfig);
  }

  /**
   * Loads the given kubeconfig, else {@code $KUBECONFIG}, else {@code ~/.kube/config}, else the
   * pod's own ServiceAccount. It sends no request yet.
   */
  public static ApiServer connect(@Nullable Path kubeconfig, @Nullable String context) {
    return new ApiServer(new Kubeconfig(kubeconfig, context));
  }

  /** The address, without any user or password in it. */
  public synchronized String url() {
    return connection.url();
  }

  @Override
  public synchronized void close() {
    connection.http().close();
  }

  byte[] get(String path) throws InterruptedException {
    return Objects.requireNonNull(get(path, ANY_LENGTH));
  }

  /** Null if the answer has more than so many bytes, of which no more are then read. */
  byte @Nullable [] get(String path, int mostBytes) throws InterruptedException {
    try {
      return ask(path, true).body(mostBytes, ANSWER_TIME);
    } catch (IOException | TimeoutException e) {
      throw ClusterErrors.unreachable(current().route(), e);
    }
  }

  /** Only for reviews, which store nothing. It is not repeated, since somebody is waiting. */
  byte[] post(String path, String json, Duration patience) throws InterruptedException {
    Connection used = current();
    HttpRequest request = used.request(path).post("application/json", json).build();
    HttpResponse<byte[]> response =
        await(used, used.http().sendAsync(request, byte[].class), patience);
    byte[] body = Objects.requireNonNullElse(response.body(), new byte[0]);
    if (!response.isSuccessful()) {
      waitOrThrow(used, response, body, MOST_RETRIES);
    }
    return body;
  }

  /** Starts a request whose answer goes on arriving. */
  ResponseStream stream(String path) throws InterruptedException {
    return ask(path, false).stream();
  }

  private Answer ask(String path, boolean takesGzip) throws InterruptedException {
    for (int retries = 0; ; retries++) {
      Connection used = current();
      HttpRequest.Builder request = used.request(path).forStreaming();
      if (takesGzip && used.compresses()) {
        request.header("Accept-Encoding", "gzip");
      }
      ResponseStream stream = new ResponseStream();
      HttpResponse<AsyncBody> response =
          await(used, used.http().consumeBytes(request.build(), stream::add), ANSWER_TIME);
      if (response.body() == null) {
        throw ClusterErrors.refusal(used.route(), response.code(), new byte[0]);
      }
      stream.readFrom(response.body());
      Answer answer = new Answer(stream, "gzip".equals(response.header("Content-Encoding")));
      if (response.isSuccessful()) {
        return answer;
      }
      waitOrThrow(used, response, answer.refusal(), retries);
    }
  }

  private static Connection open(Kubeconfig kubeconfig) {
    try {
      return new Connection(kubeconfig.load(), new Proxies(System.getenv()));
    } catch (BadInputException | UnreachableException worded) {
      throw worded;
    } catch (RuntimeException e) {
      throw ClusterErrors.unusableKubeconfig(e);
    }
  }

  /** A replaced connection is not closed: its watches run on, and it is collected after them. */
  private synchronized Connection current() {
    if (connection.hasExpired()) {
      connection = open(connection.source());
    }
    return connection;
  }

  /** Returns, after the time that the server asked for, if the request is worth repeating. */
  private static void waitOrThrow(
      Connection used, HttpResponse<?> response, byte[] body, int retries)
      throws InterruptedException {
    int code = response.code();
    String after = String.valueOf(response.header("Retry-After"));
    boolean timed = after.matches("\\d{1,9}");
    if (code == 401) {
      used.credentialsWereRejected();
    }
    if (retries == MOST_RETRIES || !(code == 429 || (code >= 500 && timed))) {
      throw ClusterErrors.refusal(used.route(), code, body);
    }
    TimeUnit.SECONDS.sleep(timed ? Math.min(Integer.parseInt(after), LONGEST_WAIT_SECONDS) : 1);
  }

  private static <T> T await(Connection used, CompletableFuture<T> answer, Duration patience)
      throws InterruptedException {
    try {
      return answer.get(patience.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // Java gives a tunnel's 407 no body, which fabric8 trips over.
      if (used.isProxied() && e.getCause() instanceof NullPointerException) {
        throw ClusterErrors.refusal(used.route(), 407, new byte[0]);
      }
      throw ClusterErrors.unreachable(used.route(), e);
    } finally {
      answer.cancel(true);
    }
  }
}
