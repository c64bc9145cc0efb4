/** The HTTP layer: who is let in, within what limits, and the query routes. It needs no Kafka. */
@NullMarked
package dev.headroom.server.http;

import org.jspecify.annotations.NullMarked;
