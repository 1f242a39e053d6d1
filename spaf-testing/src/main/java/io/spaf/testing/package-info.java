/** Runs a topology inside a unit test, with no engine, broker or thread. Start at {@link io.spaf.testing.TestDriver}. */
@NullMarked
package io.spaf.testing;

import org.jspecify.annotations.NullMarked;
