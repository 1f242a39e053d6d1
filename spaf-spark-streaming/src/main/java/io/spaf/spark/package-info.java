/**
 * Translates a plan into a Spark Streaming job. Each micro-batch is a chain of {@code mapPartitions} and shuffles, whose
 * tasks drive the instances that live in the executors. Only what Spark 3.5 and Spark 4 link alike is used.
 */
@NullMarked
package io.spaf.spark;

import org.jspecify.annotations.NullMarked;
