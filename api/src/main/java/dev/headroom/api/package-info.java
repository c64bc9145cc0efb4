/** The HTTP API's JSON, its client, and the queries that it offers. */
@NullMarked
package dev.headroom.api;

import org.jspecify.annotations.NullMarked;
