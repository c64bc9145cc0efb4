/** The web pages. */
@NullMarked
package dev.headroom.web;

import org.jspecify.annotations.NullMarked;
