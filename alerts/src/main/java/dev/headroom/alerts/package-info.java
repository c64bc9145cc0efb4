/** Turns findings into alerts, and delivers them. */
@NullMarked
package dev.headroom.alerts;

import org.jspecify.annotations.NullMarked;
