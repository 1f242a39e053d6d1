/** Real brokers on loopback that are started for a test or a trial, and thrown away afterwards. */
@NullMarked
package io.spaf.conformance.broker;

import org.jspecify.annotations.NullMarked;
