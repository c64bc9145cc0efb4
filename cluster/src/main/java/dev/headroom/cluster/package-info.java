/** Watches a cluster and follows its audit log. */
@NullMarked
package dev.headroom.cluster;

import org.jspecify.annotations.NullMarked;
