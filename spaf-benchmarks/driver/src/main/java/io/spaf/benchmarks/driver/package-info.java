/** Behind {@code spaf bench}: prepares inputs, runs the contenders in turn, checks their outputs and reports. */
@NullMarked
package io.spaf.benchmarks.driver;

import org.jspecify.annotations.NullMarked;
