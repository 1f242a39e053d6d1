package io.spaf.runtime.stage;

import io.spaf.api.NodeMetrics;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The live counts of one instance of a node. One thread counts; others may read or serialise it, and see it late. */
public final class NodeCounter implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String node;
    long in;
    long out;

    NodeCounter(String node) {
        this.node = node;
    }

    /** The sums by node name. */
    public static Map<String, NodeMetrics> total(Collection<NodeCounter> counters) {
        Map<String, NodeMetrics> totals = new LinkedHashMap<>();
        counters.forEach(c -> totals.merge(c.node, new NodeMetrics(c.in, c.out), NodeMetrics::plus));
        return totals;
    }
}
