/** The facts that history holds, and what they add up to. */
@NullMarked
package dev.headroom.history;

import org.jspecify.annotations.NullMarked;
