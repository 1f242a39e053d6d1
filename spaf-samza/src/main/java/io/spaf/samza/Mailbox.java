package io.spaf.samza;

import io.spaf.runtime.stage.StageExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.samza.system.IncomingMessageEnvelope;
import org.apache.samza.system.SystemStreamPartition;

/**
 * One partition of an in-process stream. A packet takes up room until its task has processed it, and senders wait for
 * room. The room follows the task's pace, so that a checkpoint or a stop does not queue for long before a slow one.
 */
final class Mailbox {
    static final int MAX_ROOM_BYTES = 1 << 20;
    static final int FIRST_ROOM_BYTES = 2 << 10;

    /** There is room for about this much work. */
    private static final long BACKLOG_NANOS = Duration.ofMillis(100).toNanos();

    /** While Samza holds a spare turn, its run loop goes straight on to the packets of the last one. */
    private static final int TURNS_A_POLL = 64;

    private final SystemStreamPartition partition;
    private final boolean ticks;
    private final IncomingMessageEnvelope turn;
    private final List<IncomingMessageEnvelope> turns;
    private final Lock lock = new ReentrantLock(true);
    private final Condition changed = lock.newCondition();
    private final List<IncomingMessageEnvelope> waiting = new ArrayList<>();
    private long room = FIRST_ROOM_BYTES;
    private final AtomicLong used = new AtomicLong();
    private volatile boolean ended;
    private boolean abandoned;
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

    /** Adds a marker at once, or a packet of any size as soon as there is some room. */
    void put(Object message) {
        locked(() -> {
            if (message instanceof byte[] packet) {
                while (used.get() > room && !abandoned) {
                    changed.awaitUninterruptibly();
                }
                if (abandoned) {
                    throw new CancellationException("The job has failed elsewhere.");
                }
                used.addAndGet(packet.length);
            }
            waiting.add(envelope(message));
        });
    }

    /** Hands over all the messages that have come since the last call. */
    List<IncomingMessageEnvelope> poll() {
        if (ended) {
            return List.of(IncomingMessageEnvelope.buildEndOfStreamEnvelope(partition));
        }
        List<IncomingMessageEnvelope> messages = new ArrayList<>(turns);
        locked(() -> {
            messages.addAll(waiting);
            waiting.clear();
        });
        if (ticks && System.nanoTime() - lastTick >= StageExecutor.TICK.toNanos()) {
            lastTick = System.nanoTime();
            messages.add(turn);
        }
        return messages;
    }

    /** Frees a packet's room. The room shrinks at once after a slow packet, and grows by no more than was processed. */
    void processed(byte[] packet, long nanos) {
        locked(() -> {
            used.addAndGet(-packet.length);
            long atThisPace = packet.length * BACKLOG_NANOS / Math.max(1, nanos);
            room = Math.min(Math.min(atThisPace, room + packet.length), MAX_ROOM_BYTES);
            changed.signalAll();
        });
    }

    /** Whether another packet has come after the one in hand. */
    boolean hasMoreThan(byte[] packet) {
        return used.get() > packet.length;
    }

    /** Ends the partition, as its task has ended. A container stops once all its partitions have. */
    void end() {
        ended = true;
    }

    /** Fails the senders, since nothing will be processed any more. */
    void abandon() {
        locked(() -> {
            abandoned = true;
            changed.signalAll();
        });
    }

    private IncomingMessageEnvelope envelope(Object message) {
        return new IncomingMessageEnvelope(partition, null, null, message);
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
