/** Admits manifests before they are applied. */
@NullMarked
package dev.headroom.check;

import org.jspecify.annotations.NullMarked;
