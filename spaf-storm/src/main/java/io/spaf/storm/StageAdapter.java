package io.spaf.storm;

import io.spaf.runtime.stage.StageExecutor;
import io.spaf.storm.Marker.Sequel;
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

/** Runs a stage that other stages feed, as a bolt. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
final class StageAdapter extends BaseRichBolt {
    private static final long serialVersionUID = 1L;

    private final Blueprint blueprint;
    private transient TopologyContext context;
    private transient OutputCollector collector;
    private transient Instance instance;
    private transient StageExecutor executor;
    private transient Inlet inlet;
    private transient Outlet outlet;
    private transient List<Tuple> markers;
    private transient long changesSent;

    StageAdapter(Blueprint blueprint) {
        this.blueprint = blueprint;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        blueprint.declare(declarer);
        declarer.declareStream(Changes.STREAM, Changes.FIELDS);
    }

    @Override
    public void prepare(Map<String, Object> configuration, TopologyContext context, OutputCollector collector) {
        this.context = context;
        this.collector = collector;
        markers = new ArrayList<>();
        instance = new Instance(blueprint, context, this::begin);
        Backoff.whenIdle(() -> instance.step(instance::push));
    }

    @Override
    public void execute(Tuple tuple) {
        if (!Utils.isSystemId(tuple.getSourceComponent())) {
            instance.step(tuple.getInteger(0), () -> receive(tuple));
        }
    }

    @Override
    public void cleanup() {
        instance.shutDown();
    }

    private void begin() {
        List<Integer> senders = context.getThisSources().keySet().stream()
                .flatMap(stream -> context.getComponentTasks(stream.get_componentId()).stream())
                .toList();
        inlet = new Inlet(context.getThisTaskId(), senders);
        outlet = new Outlet(context, instance.attempt(), collector::emitDirect);
        markers.clear();
        changesSent = 0;
        executor = instance.open(outlet);
    }

    /** Nothing after a gap is looked at, since its watermarks would close windows that lack the lost records. */
    private void receive(Tuple tuple) {
        if (tuple.getInteger(0) != instance.attempt()) {
            return;
        }
        int sender = tuple.getSourceTask();
        boolean isMarker = tuple.getSourceStreamId().equals(Marker.STREAM);
        if (!(isMarker ? inlet.countMarker(sender, Marker.of(tuple)) : inlet.countPacket(sender, tuple.getLong(1)))) {
            instance.abandon(Instance.LOST_TUPLE);
        } else if (isMarker) {
            markers.add(tuple);
            inlet.completeRound().ifPresent(this::endRound);
        } else {
            executor.receive(tuple.getBinary(2), tuple.getBinary(3));
            instance.linger();
        }
    }

    private void endRound(Sequel sequel) {
        Map<Integer, Long> origins = new HashMap<>();
        markers.forEach(each -> Marker.of(each).origins().forEach((spout, id) -> origins.merge(spout, id, Math::min)));
        instance.flush();
        for (Changes changes : instance.saveState(origins)) {
            collector.emit(Changes.STREAM, markers, changes.tuple(instance.attempt(), changesSent++));
        }
        if (sequel == Sequel.END) {
            instance.close();
        }
        collector.emit(Marker.STREAM, markers, outlet.marker(sequel, origins));
        markers.forEach(collector::ack);
        markers.clear();
    }
}
