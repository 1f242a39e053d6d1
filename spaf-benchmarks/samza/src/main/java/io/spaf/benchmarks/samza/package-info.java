/** The workloads on Samza's high-level API, as its documentation teaches. */
@NullMarked
package io.spaf.benchmarks.samza;

import org.jspecify.annotations.NullMarked;
