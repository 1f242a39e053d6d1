/** Turns a topology into stages that run by method call, and the exchanges that move records between them. */
@NullMarked
package io.spaf.runtime.plan;

import org.jspecify.annotations.NullMarked;
