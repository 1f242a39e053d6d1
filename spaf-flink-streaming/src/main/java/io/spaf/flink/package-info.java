/**
 * Translates a plan into a Flink job: a source for each source node, an operator for each stage and a sink for each sink
 * node, chained wherever the plan has no exchange.
 */
@NullMarked
package io.spaf.flink;

import org.jspecify.annotations.NullMarked;
