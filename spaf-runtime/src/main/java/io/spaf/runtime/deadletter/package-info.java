/** Turns a record into a {@link io.spaf.api.DeadLetter}, and a dead letter back into its record. */
@NullMarked
package io.spaf.runtime.deadletter;

import org.jspecify.annotations.NullMarked;
