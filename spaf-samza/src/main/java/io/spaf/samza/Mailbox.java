package io.spaf.samza;

import io.spaf.runtime.stage.StageExecutor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.samza.system.IncomingMessageEnvelope;
import org.apache.samza.system.SystemStreamPartition;

/** The messages that wait for one task of this process. */
final class Mailbox {
    /** While Samza holds a spare turn, its run loop goes straight on to the packets of the last one. */
    private static final int TURNS_A_POLL = 64;

    private final SystemStreamPartition partition;
    private final boolean ticks;
    private final IncomingMessageEnvelope turn;
    private final List<IncomingMessageEnvelope> turns;
    private final List<IncomingMessageEnvelope> waiting = new ArrayList<>();
    private final AtomicInteger packets = new AtomicInteger();
    private volatile boolean ended;
    private long lastTick = System.nanoTime();

    /** How often a task is called when nothing has been sent to it. Each has a first turn, in which it starts. */
    enum Turns {
        ONCE,
        EVERY_TICK,
        WITHOUT_END
    }

    Mailbox(SystemStreamPartition partition, Turns given) {
        this.partition = partition;
        ticks = given == Turns.EVERY_TICK;
        turn = envelope("turn");
        turns = Collections.nCopies(given == Turns.WITHOUT_END ? TURNS_A_POLL : 0, turn);
        waiting.add(turn);
    }

    /** Adds a {@link Marker}, or a {@link Packet} for which its sender has room. */
    synchronized void put(Object message) {
        if (message instanceof Packet) {
            packets.incrementAndGet();
        }
        waiting.add(envelope(message));
    }

    /** Hands over all the messages that have come since the last call. */
    synchronized List<IncomingMessageEnvelope> poll() {
        List<IncomingMessageEnvelope> messages = new ArrayList<>(turns);
        messages.addAll(waiting);
        waiting.clear();
        if (ticks && System.nanoTime() - lastTick >= StageExecutor.TICK.toNanos()) {
            lastTick = System.nanoTime();
            messages.add(turn);
        }
        return messages;
    }

    void processed(Packet packet, long nanos) {
        packets.decrementAndGet();
        packet.origin().processed(packet.bytes().length, nanos);
    }

    /** Whether another packet has come after the one in hand. */
    boolean hasMorePackets() {
        return packets.get() > 1;
    }

    /** Notes that the task has done all that it will. */
    void end() {
        ended = true;
    }

    boolean ended() {
        return ended;
    }

    private IncomingMessageEnvelope envelope(Object message) {
        return new IncomingMessageEnvelope(partition, null, null, message);
    }
}
