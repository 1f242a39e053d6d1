/** Long trials of a job in its own process: under seeded faults, and behind a slow sink. See docs/faults.md. */
@NullMarked
package io.spaf.benchmarks.faults;

import org.jspecify.annotations.NullMarked;
