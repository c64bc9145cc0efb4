/** What the templates draw. Public only because jte compiles them into a package of their own. */
@NullMarked
package dev.headroom.web.view;

import org.jspecify.annotations.NullMarked;
