/** Kafka: the broker, the history topic, the topology and its stores. */
@NullMarked
package dev.headroom.streams;

import org.jspecify.annotations.NullMarked;
