package io.spaf.benchmarks.work;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells how much of the input a job has begun, from a sample. A record that is noted twice counts once. */
public final class Progress {
    /** The system property with the {@link Workload#stride}, which only a trial's JVM has. */
    public static final String STRIDE = "bench.stride";

    private static final long MASK = Long.getLong(STRIDE, 0) - 1;
    private static final Set<Long> SEEN = ConcurrentHashMap.newKeySet();

    private Progress() {}

    static void note(long number) {
        if ((number & MASK) == 0) {
            SEEN.add(number);
        }
    }

    static long records() {
        return SEEN.size() * (MASK + 1);
    }
}
