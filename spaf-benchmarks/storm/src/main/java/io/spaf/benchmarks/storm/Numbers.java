package io.spaf.benchmarks.storm;

import java.io.Serializable;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** A reliable spout, whose tasks each make the tuples of an equal run of numbers. The number is the message id. */
@SuppressWarnings("NullAway.Init") // Storm calls open first.
final class Numbers extends BaseRichSpout {
    private static final long serialVersionUID = 1L;

    private final long count;
    private final Fields fields;
    private final Maker maker;
    private transient SpoutOutputCollector collector;
    private transient long next;
    private transient long end;

    Numbers(long count, Fields fields, Maker maker) {
        this.count = count;
        this.fields = fields;
        this.maker = maker;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(fields);
    }

    @Override
    public void open(Map<String, Object> configuration, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        long share =
                count / context.getComponentTasks(context.getThisComponentId()).size();
        next = share * context.getThisTaskIndex();
        end = next + share;
    }

    @Override
    public void nextTuple() {
        if (next < end) {
            emit(next++);
        }
    }

    @Override
    public void fail(Object id) {
        emit((Long) id);
    }

    private void emit(long number) {
        collector.emit(maker.make(number), number);
    }

    @FunctionalInterface
    interface Maker extends Serializable {
        Values make(long number);
    }
}
