package dev.headroom.server.http;

import io.javalin.security.RouteRole;

/** Who may use a route. A route that names no role is for readers. */
public enum Role implements RouteRole {
  ANYONE(""),
  READER("HEADROOM_TOKEN"),
  INGESTER("HEADROOM_INGEST_TOKEN"),
  PEER("HEADROOM_PEER_TOKEN");

  private final String variable;

  Role(String variable) {
    this.variable = variable;
  }

  /** The environment variable that holds this role's token. */
  public String variable() {
    return variable;
  }
}
