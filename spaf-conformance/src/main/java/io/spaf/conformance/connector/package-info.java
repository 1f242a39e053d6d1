/** The suite that every connector runs, and the driver with which it and other tests use a connector with no engine. */
@NullMarked
package io.spaf.conformance.connector;

import org.jspecify.annotations.NullMarked;
