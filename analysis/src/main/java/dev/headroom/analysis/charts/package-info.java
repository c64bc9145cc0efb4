/** A namespace's use over time, in a form that can be drawn. */
@NullMarked
package dev.headroom.analysis.charts;

import org.jspecify.annotations.NullMarked;
