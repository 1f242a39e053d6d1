package io.spaf.benchmarks.samza;

import java.util.Collection;
import java.util.List;
import org.apache.samza.operators.KV;
import org.apache.samza.operators.functions.MapFunction;
import org.apache.samza.operators.functions.WatermarkFunction;

/** Gives each record its key, time and amount. The watermark moves once a window, since each move is a message. */
final class EventClock<T> implements MapFunction<T, KV<Long, Pair>>, WatermarkFunction<KV<Long, Pair>> {
    private static final long serialVersionUID = 1L;

    private final MapFunction<T, KV<Long, Pair>> read;
    private long watermark;

    EventClock(MapFunction<T, KV<Long, Pair>> read) {
        this.read = read;
    }

    @Override
    public KV<Long, Pair> apply(T record) {
        KV<Long, Pair> amount = read.apply(record);
        watermark = Math.max(watermark, Sums.windowOf(amount.getValue().millis()));
        return amount;
    }

    @Override
    public Collection<KV<Long, Pair>> processWatermark(long ofInput) {
        watermark = Math.max(watermark, ofInput);
        return List.of();
    }

    @Override
    public Long getOutputWatermark() {
        return watermark;
    }
}
