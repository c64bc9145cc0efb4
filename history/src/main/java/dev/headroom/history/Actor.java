package dev.headroom.history;

/** Who made a request. Both parts are empty where that is unknown. */
public record Actor(String user, String agent) {
  public static final Actor UNKNOWN = new Actor("", "");
}
