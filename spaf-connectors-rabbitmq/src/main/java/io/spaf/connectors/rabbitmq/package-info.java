/**
 * RabbitMQ queues as sources, and its queues and exchanges as sinks. Each reader is a competing consumer that
 * acknowledges at commits. Each writer keeps a message until the broker has confirmed it. Both replace a lost connection
 * themselves, since delivery tags and confirms mean nothing on the next one.
 */
@NullMarked
package io.spaf.connectors.rabbitmq;

import org.jspecify.annotations.NullMarked;
