package io.spaf.connectors.rabbitmq;

import java.time.Duration;

/**
 * How many messages a reader asks for at a time: what it gets through in a fraction of a second. So a quick reader
 * never waits for the network, and a slow one leaves the rest of the queue to its competitors.
 */
final class Window {
    /** AMQP's prefetch count has 16 bits. */
    static final int MAX_PREFETCH = 65_535;

    private static final int GROWTH = 4;
    private static final long TOO_BRIEF_NANOS = Duration.ofMillis(200).toNanos();
    private static final long TOO_LONG_NANOS = Duration.ofSeconds(1).toNanos();

    private final int prefetch;
    private int size;
    private long since;
    private long taken;
    private long takenBytes;
    private boolean dry;

    Window(int prefetch) {
        this.prefetch = prefetch;
    }

    int size() {
        return size;
    }

    void took(long bytes) {
        taken++;
        takenBytes += bytes;
    }

    /** The reader asked and got nothing, so it is not what limits the rate. */
    void ranDry() {
        dry |= taken > 0;
    }

    /** Ends one round and gives the size of the next. */
    int resize(long nanos) {
        long lasted = nanos - since;
        long wanted = size;
        if (size == 0) {
            wanted = GROWTH;
        } else if (dry || lasted < TOO_BRIEF_NANOS) {
            wanted = (long) size * GROWTH;
        } else if (lasted > TOO_LONG_NANOS) {
            wanted = size * TOO_LONG_NANOS / lasted;
        }
        if (takenBytes > 0) {
            wanted = Math.min(wanted, Inbox.MAX_BYTES / 2 * taken / takenBytes);
        }
        size = (int) Math.max(1, Math.min(prefetch, wanted));
        since = nanos;
        taken = 0;
        takenBytes = 0;
        dry = false;
        return size;
    }
}
