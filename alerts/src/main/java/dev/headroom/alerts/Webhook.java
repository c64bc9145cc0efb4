package dev.headroom.alerts;

import java.io.IOException;
import java.util.List;

/** Takes each alert as one JSON object, when it fires and when it resolves. */
record Webhook(Endpoint endpoint) implements Receiver {
  @Override
  public String name() {
    return "webhook " + endpoint.origin();
  }

  @Override
  public String key() {
    return "webhook-" + endpoint.digest();
  }

  @Override
  public boolean needsRefreshing() {
    return false;
  }

  @Override
  public void probe() throws IOException {
    endpoint.connect();
  }

  @Override
  public void send(List<Alert> alerts) throws IOException {
    for (Alert alert : alerts) {
      endpoint.post(alert);
    }
  }
}
