package io.spaf.samza;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * How much the tasks of this process may have sent to one task that it has not processed yet. The room follows that
 * task's pace, so that a checkpoint or a stop does not queue for long before a slow one.
 */
final class Room implements Packet.Origin {
    static final int MAX_BYTES = 1 << 20;
    static final int FIRST_BYTES = 2 << 10;

    /** There is room for about this much work. */
    private static final long BACKLOG_NANOS = Duration.ofMillis(100).toNanos();

    private final Lock lock = new ReentrantLock(true);
    private final Condition changed = lock.newCondition();
    private long size = FIRST_BYTES;
    private long used;
    private boolean abandoned;

    /** Takes room for a packet of any size, as soon as there is some. */
    void take(int bytes) {
        locked(() -> {
            while (used > size && !abandoned) {
                changed.awaitUninterruptibly();
            }
            if (abandoned) {
                throw new CancellationException("The tasks are being shut down.");
            }
            used += bytes;
        });
    }

    /** Frees a packet's room. The room shrinks at once after a slow packet, and grows by no more than was processed. */
    @Override
    public void processed(int bytes, long nanos) {
        locked(() -> {
            used -= bytes;
            long atThisPace = bytes * BACKLOG_NANOS / Math.max(1, nanos);
            size = Math.min(Math.min(atThisPace, size + bytes), MAX_BYTES);
            changed.signalAll();
        });
    }

    /** Fails the senders, since nothing will be processed any more. */
    void abandon() {
        locked(() -> {
            abandoned = true;
            changed.signalAll();
        });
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
