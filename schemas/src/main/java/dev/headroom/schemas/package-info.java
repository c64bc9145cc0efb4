/** The Avro form of facts and findings. */
@NullMarked
package dev.headroom.schemas;

import org.jspecify.annotations.NullMarked;
