package dev.headroom.testkit;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The API server's response. */
public record Reply(int code, String body) {
  public boolean ok() {
    return code / 100 == 2;
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(body);
  }

  /** A refusal's text. */
  public String message() {
    return json().path("message").asString("");
  }

  /** The object returned, failing the test on a refusal. */
  public JsonNode succeeded() {
    if (!ok()) {
      throw new AssertionError("the API server answered " + code + ": " + body);
    }
    return json();
  }
}
