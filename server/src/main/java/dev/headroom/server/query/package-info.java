/** Answers queries from this instance's partitions and from those of the others. */
@NullMarked
package dev.headroom.server.query;

import org.jspecify.annotations.NullMarked;
