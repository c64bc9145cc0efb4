/** Measures Headroom beside its peers. */
@NullMarked
package dev.headroom.benchmarks;

import org.jspecify.annotations.NullMarked;
