package io.spaf.benchmarks.flink;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;

/** Sums up one instance's output in a way that does not depend on order. The instances of a JVM share a total. */
final class Digest {
    private static final AtomicLong TOTAL_COUNT = new AtomicLong();
    private static final AtomicLong TOTAL_SUM = new AtomicLong();

    private static final LongAccumulator FIRST_OPEN = new LongAccumulator(Math::min, Long.MAX_VALUE);
    private static final LongAccumulator LAST_CLOSE = new LongAccumulator(Math::max, Long.MIN_VALUE);

    private long count;
    private long sum;

    private Digest() {}

    static Digest open() {
        FIRST_OPEN.accumulate(System.nanoTime());
        return new Digest();
    }

    void add(String text) {
        count++;
        sum += text.hashCode();
    }

    void publish() {
        LAST_CLOSE.accumulate(System.nanoTime());
        TOTAL_COUNT.addAndGet(count);
        TOTAL_SUM.addAndGet(sum);
    }

    /** The nanoseconds from the first instance's start to the last one's end, since the last call. */
    static long takeSpan() {
        return LAST_CLOSE.getThenReset() - FIRST_OPEN.getThenReset();
    }

    /** All that was published since the last call. */
    static String takeTotal() {
        return TOTAL_COUNT.getAndSet(0) + "/" + Long.toHexString(TOTAL_SUM.getAndSet(0));
    }
}
