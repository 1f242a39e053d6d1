package io.spaf.storm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;

/** Runs a stage that other stages feed. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class StageBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;

    private final Blueprint blueprint;
    private transient OutputCollector collector;
    private transient Inlet inlet;
    private transient Outlet outlet;
    private transient Instance instance;
    private transient List<Tuple> markers;
    private transient boolean started;

    StageBolt(Blueprint blueprint) {
        this.blueprint = blueprint;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        blueprint.declare(declarer);
    }

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        List<Integer> senders = context.getThisSources().keySet().stream()
                .flatMap(stream -> context.getComponentTasks(stream.get_componentId()).stream())
                .toList();
        inlet = new Inlet(context.getThisTaskId(), senders);
        outlet = new Outlet(context, collector::emitDirect);
        instance = new Instance(blueprint, context.getThisTaskIndex(), outlet);
        markers = new ArrayList<>();
        Backoff.whenIdle(() -> step(instance::push));
    }

    @Override
    public void execute(Tuple tuple) {
        if (tuple.getSourceStreamId().equals(Marker.STREAM)) {
            step(() -> receiveMarker(tuple));
        } else if (!Utils.isSystemId(tuple.getSourceComponent())) {
            step(() -> receivePacket(tuple));
        }
    }

    @Override
    public void cleanup() {
        instance.shutDown();
    }

    private void step(Runnable action) {
        instance.guard(() -> {
            if (!started) {
                started = true;
                instance.open();
            }
            action.run();
        });
    }

    /** A replay may bring packets after the last marker, and so open the stage again. */
    private void receivePacket(Tuple tuple) {
        inlet.countPacket(tuple.getSourceTask());
        instance.open().receive(tuple.getBinary(0));
        instance.linger();
    }

    private void receiveMarker(Tuple tuple) {
        if (inlet.countMarker(tuple.getSourceTask(), Marker.of(tuple))) {
            markers.add(tuple);
        } else {
            instance.state().checkReplay();
            collector.fail(tuple);
        }
        if (inlet.completeRound()) {
            Map<Integer, Long> origins = new HashMap<>();
            markers.forEach(
                    each -> Marker.of(each).origins().forEach((spout, id) -> origins.merge(spout, id, Math::min)));
            instance.flush();
            instance.saveState(origins);
            if (inlet.ended()) {
                instance.close();
            }
            collector.emit(Marker.STREAM, markers, outlet.marker(inlet.ended(), origins));
            markers.forEach(collector::ack);
            markers.clear();
        }
    }
}
