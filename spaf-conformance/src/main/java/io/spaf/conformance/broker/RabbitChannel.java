package io.spaf.conformance.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A queue of a {@link RabbitBroker}, seen through RabbitMQ's own client. It holds no connection between calls. */
public final class RabbitChannel implements Channel {
    private static final int DELIVERY_SECONDS = 5;

    private final RabbitBroker broker;
    private final String queue;
    private final List<Delivery> received = new ArrayList<>();

    RabbitChannel(RabbitBroker broker, String queue) {
        this.broker = broker;
        this.queue = queue;
    }

    public String queue() {
        return queue;
    }

    @Override
    public Config source() {
        return ConfigFactory.parseMap(
                Map.of("type", "rabbitmq", "host", broker.host(), "port", broker.port(), "queue", queue));
    }

    @Override
    public Config sink() {
        return source();
    }

    /** The messages are persistent. */
    @Override
    public void send(List<String> values) {
        broker.call(channel -> {
            channel.confirmSelect();
            for (String value : values) {
                channel.basicPublish("", queue, MessageProperties.MINIMAL_PERSISTENT_BASIC, value.getBytes(UTF_8));
            }
            channel.waitForConfirmsOrDie();
            return values;
        });
    }

    /** Takes the waiting messages out of the queue, so it would compete with a job that reads it. */
    @Override
    public List<String> received() {
        return deliveries().stream()
                .map(delivery -> new String(delivery.getBody(), UTF_8))
                .toList();
    }

    /** As {@link #received()}, and forgets the values, so that no later call returns them. */
    public synchronized List<String> take() {
        List<String> values = received();
        received.clear();
        return values;
    }

    /** As {@link #received()}, with each message's properties. */
    public synchronized List<Delivery> deliveries() {
        return broker.call(channel -> {
            int before = received.size();
            long waiting = channel.messageCount(queue);
            BlockingQueue<Delivery> arriving = new LinkedBlockingQueue<>();
            if (waiting > 0) {
                channel.basicConsume(queue, (consumer, delivery) -> arriving.add(delivery), consumer -> {});
            }
            Delivery next;
            while (waiting-- > 0 && (next = arriving.poll(DELIVERY_SECONDS, SECONDS)) != null) {
                received.add(next);
            }
            if (received.size() > before) {
                channel.basicAck(received.get(received.size() - 1).getEnvelope().getDeliveryTag(), true);
            }
            return List.copyOf(received);
        });
    }

    /** How many messages wait in the queue. Those that a consumer holds unacknowledged do not count. */
    public long waiting() {
        return broker.call(channel -> channel.messageCount(queue));
    }
}
