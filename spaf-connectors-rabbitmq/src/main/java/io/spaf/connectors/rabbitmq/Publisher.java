package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import io.spaf.api.ConfigurationException;
import io.spaf.api.SpafException;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Publishes each record at once, and again on a new connection if the broker has not confirmed it. */
final class Publisher implements SinkWriter {
    private final RabbitSink sink;
    private final ConnectorContext context;
    private final Outage outage;
    private final Deque<Outgoing> unsent = new ArrayDeque<>();
    private volatile Confirms confirms = new Confirms();
    private @Nullable Link link;

    /** Once a message is lost for good, no later flush may say that all is safe. */
    private volatile @Nullable SpafException failure;

    Publisher(RabbitSink sink, ConnectorContext context) {
        this.sink = sink;
        this.context = context;
        outage = new Outage(sink.endpoint());
    }

    @Override
    public void write(Message<?, ?> message) throws IOException {
        unsent.add(sink.encode(message));
        deliver(false);
    }

    @Override
    public void flush() throws IOException {
        deliver(true);
    }

    @Override
    public void close() {
        if (link != null) {
            link.close();
            link = null;
        }
    }

    /** The broker returns a message before it confirms it, so one that is confirmed and not returned is in a queue. */
    private void deliver(boolean untilConfirmed) throws InterruptedIOException {
        requireSound();
        try {
            for (long pause = attempt(untilConfirmed); pause > 0; pause = attempt(untilConfirmed)) {
                requireSound();
                List<Outgoing> again = confirms.withdraw();
                for (int i = again.size() - 1; i >= 0; i--) {
                    unsent.addFirst(again.get(i));
                }
                Thread.sleep(pause);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + sink.endpoint());
        }
        requireSound();
    }

    private void requireSound() {
        SpafException problem = failure;
        if (problem != null) {
            throw problem;
        }
    }

    /** Returns 0 if it went well, and otherwise the milliseconds until the next attempt. */
    private long attempt(boolean untilConfirmed) throws InterruptedException {
        try {
            while (!unsent.isEmpty()) {
                publishNext(channel());
            }
            boolean accepted = confirms.await(untilConfirmed);
            if (confirms.progressed()) {
                outage.end();
            }
            return accepted
                    ? 0
                    : pause(() -> outage.pauseAfter(
                            sink.endpoint() + " refuses messages. Their queue may be at its length limit."));
        } catch (IOException | ShutdownSignalException | ConfigurationException e) {
            close();
            return pause(() -> outage.pauseAfter(e));
        }
    }

    private long pause(LongSupplier verdict) {
        try {
            return verdict.getAsLong();
        } catch (SpafException givenUp) {
            failure = givenUp;
            throw givenUp;
        }
    }

    private void publishNext(Channel channel) throws IOException {
        Outgoing message = unsent.remove();
        Router router = sink.router();
        String key = message.routingKey();
        confirms.expect(message);
        try {
            channel.basicPublish(router.exchange(), key, router.mandatory(key), message.properties(), message.body());
        } catch (IllegalArgumentException e) {
            confirms.retract();
            throw new SpafException("The record's key and headers are too large for AMQP: " + e.getMessage(), e);
        }
    }

    private Channel channel() throws IOException {
        if (link == null) {
            link = Link.open(sink.endpoint(), sink.declarations(), context);
            confirms = new Confirms();
            Channel channel = link.channel();
            channel.addConfirmListener(confirms);
            channel.addShutdownListener(confirms::lose);
            channel.addReturnListener(this::returned);
            channel.confirmSelect();
        }
        return link.channel();
    }

    /** Not every broker goes on to answer for a message that it has returned. */
    private void returned(Return message) {
        SpafException problem = new SpafException(
                message.getExchange().isEmpty()
                        ? sink.endpoint() + " has no queue '" + message.getRoutingKey() + "' to take a message."
                        : "No queue is bound to the exchange '" + message.getExchange()
                                + "' for a message with the routing key '" + message.getRoutingKey() + "', on "
                                + sink.endpoint() + ".");
        failure = problem;
        confirms.lose(problem);
    }
}
