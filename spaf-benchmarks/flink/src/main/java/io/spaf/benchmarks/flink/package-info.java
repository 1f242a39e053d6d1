/** Five light string steps, and a windowed sum, over generated records: on SPAF, and written by hand for Flink. */
@NullMarked
package io.spaf.benchmarks.flink;

import org.jspecify.annotations.NullMarked;
