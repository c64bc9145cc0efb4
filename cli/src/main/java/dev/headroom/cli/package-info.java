/** Commands, options and tables. */
@NullMarked
package dev.headroom.cli;

import org.jspecify.annotations.NullMarked;
