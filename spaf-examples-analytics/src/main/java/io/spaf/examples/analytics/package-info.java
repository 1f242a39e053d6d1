/** Four small applications of the typed API: a total, a window, a session and a join. */
@NullMarked
package io.spaf.examples.analytics;

import org.jspecify.annotations.NullMarked;
