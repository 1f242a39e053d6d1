/**
 * Translates a plan into a low-level Samza application: a stream for each stage, and a partition and a task for each
 * instance of it. The streams belong to a small system in this process, which reaches other processes through Kafka.
 */
@NullMarked
package io.spaf.samza;

import org.jspecify.annotations.NullMarked;
