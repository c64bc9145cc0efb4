/** Fixtures that the other modules' tests share. */
@NullMarked
package dev.headroom.testkit;

import org.jspecify.annotations.NullMarked;
