/** Metrics for Prometheus. */
@NullMarked
package dev.headroom.server.metrics;

import org.jspecify.annotations.NullMarked;
