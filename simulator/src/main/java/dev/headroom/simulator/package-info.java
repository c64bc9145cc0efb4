/** Replays history against other policies, and recommends policies. */
@NullMarked
package dev.headroom.simulator;

import org.jspecify.annotations.NullMarked;
