package dev.headroom.admission;

/** One container of a pod. */
public record Container(String name, Role role, Requirements resources) {
  /** A sidecar is an init container with {@code restartPolicy: Always}. */
  public enum Role {
    APP,
    INIT,
    SIDECAR
  }

  /** Whether it is listed under {@code initContainers}. */
  public boolean isInit() {
    return role != Role.APP;
  }

  public Container withResources(Requirements changed) {
    return changed.equals(resources) ? this : new Container(name, role, changed);
  }
}
