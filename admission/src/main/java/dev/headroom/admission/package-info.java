/** Kubernetes' admission rules as pure functions. */
@NullMarked
package dev.headroom.admission;

import org.jspecify.annotations.NullMarked;
