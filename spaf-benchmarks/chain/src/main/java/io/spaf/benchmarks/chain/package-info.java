/** Five light string steps over generated records: on SPAF, and written by hand for Flink. */
@NullMarked
package io.spaf.benchmarks.chain;

import org.jspecify.annotations.NullMarked;
