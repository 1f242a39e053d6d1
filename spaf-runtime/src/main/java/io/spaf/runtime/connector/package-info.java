/** The connectors that come with the runtime: {@code console}, {@code sequence} and {@code discard}. */
@NullMarked
package io.spaf.runtime.connector;

import org.jspecify.annotations.NullMarked;
