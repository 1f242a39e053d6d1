package io.spaf.benchmarks.flink;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;

/** Sums up one instance's output in a way that does not depend on order. The instances of a JVM share a total. */
final class Digest implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final AtomicLong TOTAL_COUNT = new AtomicLong();
    private static final AtomicLong TOTAL_SUM = new AtomicLong();

    private long count;
    private long sum;

    void add(String text) {
        count++;
        sum += text.hashCode();
    }

    void publish() {
        TOTAL_COUNT.addAndGet(count);
        TOTAL_SUM.addAndGet(sum);
    }

    /** All that was published since the last call. */
    static String takeTotal() {
        return TOTAL_COUNT.getAndSet(0) + "/" + Long.toHexString(TOTAL_SUM.getAndSet(0));
    }
}
