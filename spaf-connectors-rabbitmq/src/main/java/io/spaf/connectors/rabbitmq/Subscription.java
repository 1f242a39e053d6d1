package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells the broker, on one channel, what an {@link Inbox} wants.
 *
 * <p>A prefetch count limits the messages that are unacknowledged, and those wait for a checkpoint. A fixed count would
 * either cap the rate at one count an interval, or let a slow reader take the whole queue. But RabbitMQ counts for each
 * consumer, and a cancelled consumer's deliveries can still be acknowledged. So when a consumer has had its count and the
 * reader wants more, a new consumer takes its place.
 */
final class Subscription {
    private final Channel channel;
    private final String queue;
    private final Inbox inbox;
    private final boolean countsEachConsumer;
    private @Nullable String consumer;
    private long acknowledged;

    Subscription(Channel channel, String queue, Inbox inbox) {
        this.channel = channel;
        this.queue = queue;
        this.inbox = inbox;
        countsEachConsumer = channel.getConnection().getServerProperties().get("capabilities") instanceof Map<?, ?> all
                && Boolean.TRUE.equals(all.get("per_consumer_qos"));
        channel.addShutdownListener(inbox::lose);
    }

    /** Returns once the inbox is closed, and throws once the channel is. */
    void serve(Runnable onProgress) throws IOException, InterruptedException {
        for (Inbox.Task task = inbox.next(); !(task instanceof Inbox.Stop); task = inbox.next()) {
            if (task instanceof Inbox.Acknowledge acknowledge) {
                acknowledged = acknowledge.tag();
                channel.basicAck(acknowledged, true);
            } else if (task instanceof Inbox.Grant grant) {
                grant(grant);
                inbox.subscribe();
            } else if (task instanceof Inbox.Count) {
                inbox.counted(channel.messageCount(queue));
            }
            onProgress.run();
        }
    }

    /** A broker that counts for the whole channel, as Qpid does, needs only a higher count. */
    private void grant(Inbox.Grant grant) throws IOException {
        String former = consumer;
        if (former == null) {
            consumer = consume(grant.count());
        } else if (countsEachConsumer) {
            // The new one comes first, since a queue may be set to delete itself when its last consumer goes.
            consumer = consume(grant.count());
            channel.basicCancel(former);
            if (inbox.delivered() == grant.afterTag()) {
                // A classic queue with a single active consumer sends the next one nothing, until yet another joins.
                channel.basicCancel(consume(1));
            }
        } else {
            channel.basicQos((int) Math.min(Window.MAX_PREFETCH, grant.afterTag() - acknowledged + grant.count()));
        }
    }

    private String consume(int prefetch) throws IOException {
        channel.basicQos(prefetch);
        return channel.basicConsume(
                queue,
                (tag, delivery) -> put(delivery),
                tag -> inbox.lose(new IOException(
                        "the queue '" + queue + "' was deleted, has moved, or has timed out an acknowledgement")));
    }

    private void put(Delivery delivery) throws InterruptedIOException {
        try {
            inbox.put(delivery);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
