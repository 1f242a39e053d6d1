package io.spaf.benchmarks.storm;

import io.spaf.benchmarks.work.Digest;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Tuple;

/** The sink of generated work. A tuple holds a line, or a list of them. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class DigestBolt extends BaseBasicBolt {
    private static final long serialVersionUID = 1L;

    private transient Digest digest;

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context) {
        digest = Digest.open();
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        if (tuple.getValue(0) instanceof String line) {
            digest.add(line);
        } else {
            ((List<?>) tuple.getValue(0)).forEach(line -> digest.add((String) line));
        }
    }
}
