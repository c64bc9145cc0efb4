/** Usage, denials with their causes and fixes, storms and timelines. */
@NullMarked
package dev.headroom.analysis;

import org.jspecify.annotations.NullMarked;
