package io.spaf.benchmarks.flink;

import io.spaf.benchmarks.work.Events;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Reduces tuples, which Flink serialises fastest, as they come, and spells each window's sum. */
final class Sums extends ProcessWindowFunction<Tuple2<Long, Long>, String, Long, TimeWindow> {
    private static final long serialVersionUID = 1L;

    static DataStream<String> of(DataStream<Tuple2<Long, Long>> amounts, WindowAssigner<Object, TimeWindow> windows) {
        return amounts.keyBy(amount -> amount.f0, Types.LONG)
                .window(windows)
                .reduce((one, other) -> Tuple2.of(one.f0, one.f1 + other.f1), new Sums());
    }

    @Override
    public void process(Long key, Context context, Iterable<Tuple2<Long, Long>> sum, Collector<String> out) {
        out.collect(
                Events.spell(key, context.window().getStart(), sum.iterator().next().f1));
    }
}
