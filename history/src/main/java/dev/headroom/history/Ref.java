package dev.headroom.history;

/** Names an object in a namespace. {@code uid} is empty where it is unknown. */
public record Ref(String kind, String name, String uid) {
  /** Such as {@code Deployment/web}. */
  public String label() {
    return kind + "/" + name;
  }
}
