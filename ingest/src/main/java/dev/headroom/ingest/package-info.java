/** Reads audit logs, Events, dumps and manifests. */
@NullMarked
package dev.headroom.ingest;

import org.jspecify.annotations.NullMarked;
