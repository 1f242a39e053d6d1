/** The workloads on Spark's DStreams, as the programming guide and the Kafka integration guide teach. */
@NullMarked
package io.spaf.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
