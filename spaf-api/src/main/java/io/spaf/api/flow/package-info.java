/**
 * Typed operators, windows and joins. A {@link io.spaf.api.flow.Pipeline} is checked by the compiler from end to end,
 * and lowers to a {@link io.spaf.api.Topology}.
 */
@NullMarked
package io.spaf.api.flow;

import org.jspecify.annotations.NullMarked;
