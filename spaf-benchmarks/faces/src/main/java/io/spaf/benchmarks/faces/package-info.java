/** Measures the face example's accuracy and CPU time on a folder of labelled portraits. */
@NullMarked
package io.spaf.benchmarks.faces;

import org.jspecify.annotations.NullMarked;
