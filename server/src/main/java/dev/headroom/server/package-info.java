/** The long-running process. */
@NullMarked
package dev.headroom.server;

import org.jspecify.annotations.NullMarked;
