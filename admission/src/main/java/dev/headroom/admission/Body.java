package dev.headroom.admission;

/** What Headroom keeps of a Kubernetes object, apart from its identity. Always immutable. */
public interface Body {}
