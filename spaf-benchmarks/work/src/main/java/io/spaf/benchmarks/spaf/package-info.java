/** The workloads on SPAF, written once for all engines, as a user would and on the defaults. */
@NullMarked
package io.spaf.benchmarks.spaf;

import org.jspecify.annotations.NullMarked;
