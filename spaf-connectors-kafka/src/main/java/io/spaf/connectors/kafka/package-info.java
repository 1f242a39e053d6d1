/**
 * Kafka topics as sources and sinks. A split is a partition. The engine assigns the partitions and saves their offsets,
 * so a consumer group only records how far the output is safe, and has no members.
 */
@NullMarked
package io.spaf.connectors.kafka;

import org.jspecify.annotations.NullMarked;
