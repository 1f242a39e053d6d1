package io.spaf.api;

import java.io.Serializable;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a node has done, over all its instances.
 *
 * @param recordsIn for a source, the records that it has decoded
 * @param recordsOut for a sink, the records that it has written
 * @param errors failed attempts, including those that a retry has made good
 * @param lateRecords records that came too late for a window or a join, whether dropped or sent aside
 * @param lag how many records are waiting for a source; null if its connector does not say
 * @param watermark how far event time has got in the slowest instance that has any; null if there is none
 * @param counters the processor's own, by name
 */
public record NodeMetrics(
        long recordsIn,
        long recordsOut,
        long errors,
        long deadLetters,
        long lateRecords,
        @Nullable Long lag,
        @Nullable Instant watermark,
        Map<String, Long> counters)
        implements Serializable {
    public static final NodeMetrics ZERO = of(0, 0);

    public NodeMetrics {
        counters = Collections.unmodifiableMap(new TreeMap<>(counters));
    }

    /** Those of a node that has only taken and emitted records. */
    public static NodeMetrics of(long recordsIn, long recordsOut) {
        return new NodeMetrics(recordsIn, recordsOut, 0, 0, 0, null, null, Map.of());
    }

    /** Those of two instances together. */
    public NodeMetrics plus(NodeMetrics other) {
        Map<String, Long> sums = new TreeMap<>(counters);
        other.counters.forEach((name, count) -> sums.merge(name, count, Long::sum));
        return new NodeMetrics(
                recordsIn + other.recordsIn,
                recordsOut + other.recordsOut,
                errors + other.errors,
                deadLetters + other.deadLetters,
                lateRecords + other.lateRecords,
                merge(lag, other.lag, Long::sum),
                merge(watermark, other.watermark, BinaryOperator.minBy(Instant::compareTo)),
                sums);
    }

    private static <T> @Nullable T merge(@Nullable T one, @Nullable T other, BinaryOperator<T> both) {
        return one == null ? other : other == null ? one : both.apply(one, other);
    }
}
