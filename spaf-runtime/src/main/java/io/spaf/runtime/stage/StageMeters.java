package io.spaf.runtime.stage;

import io.spaf.api.Counter;
import io.spaf.api.NodeMetrics;
import io.spaf.api.SpafException;
import io.spaf.runtime.metrics.EngineMeters;
import io.spaf.runtime.metrics.Measure;
import io.spaf.runtime.plan.Stage;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The live metrics of one instance of a stage. Its thread counts; others may read or serialise it, and see it late. */
public final class StageMeters implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What every engine and monitoring system takes as a name. */
    private static final Pattern COUNTER_NAME = Pattern.compile("[\\w.-]{1,100}");

    private static final int MAX_COUNTERS = 1000;

    private final CopyOnWriteArrayList<EdgeCounter> edges = new CopyOnWriteArrayList<>();
    private final ConcurrentHashMap<String, Tally> tallies = new ConcurrentHashMap<>();
    private transient @Nullable EngineMeters engine;

    StageMeters() {}

    /** The sums by node name. */
    public static Map<String, NodeMetrics> total(Collection<StageMeters> instances) {
        Map<String, NodeMetrics> totals = new LinkedHashMap<>();
        for (StageMeters instance : instances) {
            instance.edges.forEach(edge -> edge.addTo(totals));
            instance.tallies.forEach((node, tally) -> totals.merge(node, tally.read(), NodeMetrics::plus));
        }
        return totals;
    }

    EdgeCounter add(EdgeCounter edge) {
        edges.add(edge);
        return edge;
    }

    Tally of(String node) {
        return tallies.computeIfAbsent(node, unused -> new Tally());
    }

    /** A processor's own counter, which is made when it is first asked for. */
    Counter counter(String node, String name) {
        Map<String, Tally.OwnCounter> counters = of(node).counters;
        Tally.OwnCounter known = counters.get(name);
        if (known != null) {
            return known;
        }
        if (!COUNTER_NAME.matcher(name).matches() || counters.size() >= MAX_COUNTERS) {
            throw new SpafException(("'%s' cannot be a counter. A node may have %,d, each named with 1 to 100 letters,"
                            + " digits, dots, dashes and underscores.")
                    .formatted(name, MAX_COUNTERS));
        }
        Tally.OwnCounter counter = new Tally.OwnCounter();
        counters.put(name, counter);
        publish(node, name, counter);
        return counter;
    }

    /** Shows the stage's nodes, and the aggregations and joins whose input this stage counts or tries. */
    void publish(Stage stage, EngineMeters meters) {
        engine = meters;
        for (String node : total(List.of(this)).keySet()) {
            for (Measure measure : Measure.values()) {
                if (measure.isCount()) {
                    meters.counter(node, measure.label(), () -> read(node, measure, 0));
                } else if (node.equals(stage.head().name())) {
                    meters.gauge(node, measure.label(), () -> read(node, measure, -1));
                }
            }
        }
        tallies.forEach((node, tally) -> tally.counters.forEach((name, counter) -> publish(node, name, counter)));
    }

    private void publish(String node, String name, Tally.OwnCounter counter) {
        if (engine != null) {
            engine.counter(node, Measure.OWN + "." + name, () -> counter.count);
        }
    }

    private long read(String node, Measure measure, long unknown) {
        Long value = measure.of(total(List.of(this)).getOrDefault(node, NodeMetrics.ZERO));
        return value == null ? unknown : value;
    }
}
