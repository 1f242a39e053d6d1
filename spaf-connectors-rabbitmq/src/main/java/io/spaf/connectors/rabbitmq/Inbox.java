package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.Delivery;
import io.spaf.spi.Split;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The deliveries of one connection, where three threads meet: the client's puts them in, the engine's takes and commits
 * them, and the {@link Subscription}'s waits for something to tell the broker.
 */
final class Inbox {
    /** Past this the socket is not read. The {@link Window} stays below it, unless messages suddenly grow. */
    static final long MAX_BYTES = 32 << 20;

    /** What the subscription is to do next. */
    sealed interface Task {}

    /** Acknowledge every delivery up to this one. */
    record Acknowledge(long tag) implements Task {}

    /** Let the broker send that many messages after this one. */
    record Grant(long afterTag, int count) implements Task {}

    /** Ask how many messages the queue holds. */
    record Count() implements Task {}

    /** The reader has closed, and every commit has been acknowledged. */
    record Stop() implements Task {}

    private final String session = UUID.randomUUID().toString();
    private final Queue<Delivery> waiting = new ArrayDeque<>();
    private final Window window;
    private long bytes;
    private long delivered;
    private long committed;
    private long acknowledged;

    /** The broker sends nothing past this tag. */
    private long allowed;

    /** Acknowledgements of the deliveries after this one let the broker send as many more. */
    private long grantedAfter;

    private boolean countWanted;
    private OptionalLong queued = OptionalLong.empty();
    private boolean subscribed;
    private boolean closed;
    private @Nullable Exception loss;

    Inbox(int prefetch) {
        window = new Window(prefetch);
    }

    /** Blocks while the inbox is full. */
    synchronized void put(Delivery delivery) throws InterruptedException {
        while (bytes >= MAX_BYTES && !closed) {
            wait();
        }
        if (!closed) {
            waiting.add(delivery);
            bytes += WireFormat.weight(delivery.getProperties(), delivery.getBody());
            delivered = delivery.getEnvelope().getDeliveryTag();
            wakeIfDue();
        }
    }

    synchronized List<Delivery> take(int limit) {
        if (waiting.isEmpty()) {
            window.ranDry();
            return List.of();
        }
        boolean wasFull = bytes >= MAX_BYTES;
        List<Delivery> taken = new ArrayList<>(Math.min(limit, waiting.size()));
        while (taken.size() < limit && !waiting.isEmpty()) {
            Delivery delivery = waiting.remove();
            long weight = WireFormat.weight(delivery.getProperties(), delivery.getBody());
            bytes -= weight;
            window.took(weight);
            taken.add(delivery);
        }
        if (wasFull) {
            notifyAll();
        }
        wakeIfDue();
        return taken;
    }

    /** The tag of the latest delivery. */
    synchronized long delivered() {
        return delivered;
    }

    /** Says that the broker has a consumer to deliver to. */
    synchronized void subscribe() {
        subscribed = true;
    }

    /** Whether nothing waits here, though the broker is free to send. */
    synchronized boolean isQuiet() {
        return subscribed && loss == null && !closed && waiting.isEmpty();
    }

    /** How many messages wait in the queue, as counted after the call before this one. */
    synchronized OptionalLong queued() {
        countWanted = true;
        notifyAll();
        return queued;
    }

    synchronized void counted(long messages) {
        queued = OptionalLong.of(messages);
    }

    /** How many messages wait here. */
    synchronized int size() {
        return waiting.size();
    }

    Position positionAt(long tag) {
        return new Position(session, tag);
    }

    /** Passes over a position of another connection, whose deliveries the broker has taken back. */
    synchronized void commit(Split split) {
        committed = Math.max(committed, Position.tagIn(session, split.position()));
        notifyAll();
    }

    /** Says that no more will come on this connection. */
    synchronized void lose(Exception cause) {
        loss = cause;
        notifyAll();
    }

    /** Drops what waits, and whatever still arrives. The broker delivers it all again. */
    synchronized void close() {
        closed = true;
        waiting.clear();
        notifyAll();
    }

    /** Waits for the next task, and counts it as done. Throws once the connection is lost. */
    synchronized Task next() throws IOException, InterruptedException {
        while (committed == acknowledged && loss == null && !closed && !grantIsDue() && !countWanted) {
            wait();
        }
        if (loss != null) {
            throw new IOException(loss);
        }
        if (committed > acknowledged) {
            allowed += Math.max(0, committed - Math.max(acknowledged, grantedAfter));
            acknowledged = committed;
            return new Acknowledge(committed);
        }
        if (closed) {
            return new Stop();
        }
        if (countWanted) {
            countWanted = false;
            return new Count();
        }
        grantedAfter = delivered;
        allowed = delivered + window.resize(System.nanoTime());
        return new Grant(delivered, window.size());
    }

    private boolean grantIsDue() {
        return delivered >= allowed && waiting.size() <= window.size() / 2;
    }

    private void wakeIfDue() {
        if (grantIsDue()) {
            notifyAll();
        }
    }
}
