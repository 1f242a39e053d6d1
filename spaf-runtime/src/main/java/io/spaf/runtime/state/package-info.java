/**
 * Keyed state and timers. An instance works on its state in memory, and writes what has changed to its engine's {@link
 * io.spaf.runtime.state.StateStore} at each checkpoint.
 */
@NullMarked
package io.spaf.runtime.state;

import org.jspecify.annotations.NullMarked;
