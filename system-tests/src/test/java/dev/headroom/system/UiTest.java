package dev.headroom.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.testkit.Program;
import dev.headroom.testkit.Running;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

class UiTest {
  private static final String TOKEN = "a-token-for-reading-only";

  private final HttpClient browser = HttpClient.newBuilder()
      .cookieHandler(new CookieManager())
      .followRedirects(HttpClient.Redirect.NORMAL)
      .build();

  @Test
  void asksForTheTokenAndThenShowsThePageThatWasAskedFor() throws Exception {
    try (Running ui = Program.headroom()
        .withEnv("HEADROOM_TOKEN", TOKEN)
        .start("ui", "--from", "examples/incidents", "-n", "shop", "--listen", "127.0.0.1:0")) {
      URI link = URI.create(ui.await(() -> ui.out().endsWith("\n")).out().strip());

      assertThat(page(HttpRequest.newBuilder(link)))
          .contains("name=\"token\"", "name=\"next\" value=\"/namespaces/shop\"")
          .doesNotContain("Deployment/web");
      assertThat(signIn(link, "a-wrong-one")).contains("That is not this server's token");
      assertThat(signIn(link, TOKEN)).contains("<h1>shop</h1>", "Deployment/web");
    }
  }

  private String signIn(URI link, String token) throws Exception {
    return page(HttpRequest.newBuilder(link.resolve("/sign-in"))
        .header("Content-Type", "application/x-www-form-urlencoded")
        .POST(HttpRequest.BodyPublishers.ofString("next=" + link.getPath() + "&token=" + token)));
  }

  private String page(HttpRequest.Builder request) throws Exception {
    request.header("Accept", "text/html,application/xhtml+xml");
    return browser.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
  }
}
