/** The workloads on Beam, as its programming guide teaches, in the streaming mode of its Flink runner. */
@NullMarked
package io.spaf.benchmarks.beam;

import org.jspecify.annotations.NullMarked;
