/** The workloads on what the brokers' own makers offer: Kafka Streams, and RabbitMQ's client. */
@NullMarked
package io.spaf.benchmarks.clients;

import org.jspecify.annotations.NullMarked;
