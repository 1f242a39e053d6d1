/** The workloads on Storm's spouts and bolts, as its documentation teaches: a bolt a step, and every tuple acked. */
@NullMarked
package io.spaf.benchmarks.storm;

import org.jspecify.annotations.NullMarked;
