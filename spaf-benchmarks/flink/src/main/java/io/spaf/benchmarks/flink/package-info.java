/** The workloads on Flink's DataStream API, as its documentation teaches. */
@NullMarked
package io.spaf.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
