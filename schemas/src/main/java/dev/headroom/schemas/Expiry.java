package dev.headroom.schemas;

import dev.headroom.history.NamespaceId;

/**
 * Drops a namespace's facts that are before both times. It travels in the history topic, so that
 * stores rebuilt from the topic drop the same facts.
 */
public record Expiry(NamespaceId namespace, long happenedBefore, long storedBefore) {}
