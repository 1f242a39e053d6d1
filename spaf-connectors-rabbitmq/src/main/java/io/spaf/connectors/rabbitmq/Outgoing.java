package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.AMQP.BasicProperties;

/** A message that is ready to be published, as often as it takes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and the array is its own.
record Outgoing(String routingKey, BasicProperties properties, byte[] body) {

    long weight() {
        return WireFormat.weight(properties, body);
    }
}
