/** Aggregations and joins, written once for all engines as processors over keyed state and timers. */
@NullMarked
package io.spaf.runtime.operator;

import org.jspecify.annotations.NullMarked;
