package io.spaf.benchmarks.work;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLongArray;

/** Sums up lines of output in a way that does not depend on their order. One thread adds to each. */
public final class Digest {
    private static final Queue<Digest> OF_TRIAL = new ConcurrentLinkedQueue<>();

    /** In the middle of an array, so that two threads' digests never share a cache line. */
    private static final int COUNT = 16;

    private static final int SUM = COUNT + 1;

    private final AtomicLongArray cells = new AtomicLongArray(2 * SUM);

    /** One for an instance of a contender's sink. */
    public static Digest open() {
        Digest digest = new Digest();
        OF_TRIAL.add(digest);
        return digest;
    }

    /** All that this JVM's sinks have had, give or take the last moment. */
    static Total ofTrial() {
        return OF_TRIAL.stream()
                .map(Digest::total)
                .reduce(new Total(0, 0), (one, other) -> new Total(one.count + other.count, one.sum + other.sum));
    }

    public void add(String line) {
        long hash = line.hashCode();
        cells.setOpaque(SUM, cells.getPlain(SUM) + hash * hash + hash);
        cells.setOpaque(COUNT, cells.getPlain(COUNT) + 1);
    }

    public Total total() {
        return new Total(cells.get(COUNT), cells.get(SUM));
    }

    /** Equal for equal multisets of lines. */
    public record Total(long count, long sum) {}
}
