package io.spaf.flink;

import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.stage.Run;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Holds an embedded job's sources to the speed of its slowest stage. Flink limits the bytes in flight, which can be
 * thousands of small records, and a checkpoint or a stop waits for them all.
 */
final class Backlog implements AutoCloseable {
    private static final Map<String, Backlog> OPEN = new ConcurrentHashMap<>();
    private static final int PACKETS_PER_CHANNEL = 8;
    private static final int MAX_BATCH = 4096;
    private static final long BRIEF_NANOS = Duration.ofMillis(10).toNanos();
    private static final long LONG_NANOS = Duration.ofMillis(100).toNanos();

    private final String run;
    private final int room;
    private final AtomicInteger packets = new AtomicInteger();
    private volatile boolean proven;
    private int batch = 1;
    private boolean waiting;
    private long waitingSince;

    Backlog(Submission submission) {
        run = submission.run().id();
        room = PACKETS_PER_CHANNEL
                * submission.plan().exchanges().stream()
                        .mapToInt(Exchange::receivers)
                        .sum();
        if (room > 0) {
            OPEN.put(run, this);
        }
    }

    /** Null on a cluster, and for a job without exchanges. */
    static @Nullable Backlog of(Run run) {
        return OPEN.get(run.id());
    }

    void sent() {
        packets.incrementAndGet();
    }

    void handled() {
        packets.decrementAndGet();
        proven = true;
    }

    /** How many records a source may read now. That grows while the receivers keep up, and shrinks if they lag. */
    synchronized int allowance() {
        int queued = packets.get();
        // At full speed, Flink's own limit comes first, and wakes a source sooner than its next poll would.
        if (queued >= (batch == MAX_BATCH ? 8 * room : room)) {
            if (!waiting) {
                waiting = true;
                waitingSince = System.nanoTime();
            }
            return 0;
        }
        long waited = waiting ? System.nanoTime() - waitingSince : 0;
        if (waited > LONG_NANOS) {
            batch = Math.max(1, batch / 2);
        } else if (proven && (queued == 0 || (waiting && waited < BRIEF_NANOS && queued <= room / 2))) {
            proven = false;
            batch = Math.min(MAX_BATCH, batch * 2);
        }
        waiting = false;
        return batch;
    }

    /** After how many records a source's stage sends its packets. A stale answer does no harm. */
    int batch() {
        return batch;
    }

    @Override
    public void close() {
        OPEN.remove(run);
    }
}
