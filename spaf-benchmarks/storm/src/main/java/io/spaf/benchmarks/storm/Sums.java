package io.spaf.benchmarks.storm;

import io.spaf.benchmarks.work.Events;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;

/** Sums each key of a window. All its lines leave as one tuple, since Storm anchors each to the whole window. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class Sums extends BaseWindowedBolt {
    static final Fields INPUT = new Fields("key", "amount", "time");

    private static final long serialVersionUID = 1L;

    private transient OutputCollector collector;

    /** Storm's windows hold their end and not their start, so a record's time moves on by a millisecond. */
    static Values input(long key, long amount, long millis) {
        return new Values(key, amount, millis + 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("lines"));
    }

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
    }

    @Override
    public void execute(TupleWindow window) {
        Map<Long, Long> sums = new HashMap<>();
        for (Tuple tuple : window.get()) {
            sums.merge(tuple.getLong(0), tuple.getLong(1), Long::sum);
        }
        List<String> lines = sums.entrySet().stream()
                .map(sum -> Events.spell(sum.getKey(), window.getStartTimestamp(), sum.getValue()))
                .toList();
        collector.emit(new Values(lines));
    }
}
