/** The work that every contender shares, and the measuring of one trial from inside its JVM. It knows no engine. */
@NullMarked
package io.spaf.benchmarks.work;

import org.jspecify.annotations.NullMarked;
