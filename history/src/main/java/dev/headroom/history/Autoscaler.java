package dev.headroom.history;

import dev.headroom.admission.Body;

/** A HorizontalPodAutoscaler. */
public record Autoscaler(Ref target, int minReplicas, int maxReplicas) implements Body {}
