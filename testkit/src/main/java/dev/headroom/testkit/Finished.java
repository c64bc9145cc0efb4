package dev.headroom.testkit;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a program left behind. */
public record Finished(int exitCode, String out, String err) {
  /** Standard output, failing the test unless the exit code was 0. */
  public String succeeded() {
    if (exitCode != 0) {
      throw new AssertionError("exit code " + exitCode + "\n" + err + out);
    }
    return out;
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(succeeded());
  }
}
