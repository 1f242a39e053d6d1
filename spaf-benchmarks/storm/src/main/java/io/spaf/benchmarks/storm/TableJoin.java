package io.spaf.benchmarks.storm;

import io.spaf.benchmarks.work.Customers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Keeps each key's row in memory, and holds the records that come before it. Storm's own join needs a window. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class TableJoin extends BaseRichBolt {
    static final String ROWS = "rows";

    private static final long serialVersionUID = 1L;

    private transient OutputCollector collector;
    private transient Map<Long, String> names;
    private transient Map<Long, List<Tuple>> waiting;

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("line"));
    }

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        names = new HashMap<>();
        waiting = new HashMap<>();
    }

    @Override
    public void execute(Tuple tuple) {
        Long key = tuple.getLong(0);
        if (tuple.getSourceComponent().equals(ROWS)) {
            String name = tuple.getString(1);
            names.put(key, name);
            waiting.getOrDefault(key, List.of()).forEach(record -> join(record, name));
            waiting.remove(key);
            collector.ack(tuple);
            return;
        }
        String name = names.get(key);
        if (name == null) {
            waiting.computeIfAbsent(key, unused -> new ArrayList<>()).add(tuple);
        } else {
            join(tuple, name);
        }
    }

    private void join(Tuple record, String name) {
        collector.emit(record, new Values(Customers.spell(record.getLong(1), name)));
        collector.ack(record);
    }
}
