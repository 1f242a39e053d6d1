package io.spaf.runtime.stage;

import io.spaf.api.NodeMetrics;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The live count of one edge in one instance, which serves as one node's output and the next one's input at once. One
 * thread counts; others may read or serialise it, and see it late.
 */
public final class NodeCounter implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What one record on the edge adds to each node. */
    private final HashMap<String, NodeMetrics> shares;

    long records;

    /** One that counts for nobody yet. */
    NodeCounter() {
        this(Map.of());
    }

    private NodeCounter(Map<String, NodeMetrics> shares) {
        this.shares = new HashMap<>(shares);
    }

    /** The sums by node name. */
    public static Map<String, NodeMetrics> total(Collection<NodeCounter> counters) {
        Map<String, NodeMetrics> totals = new LinkedHashMap<>();
        for (NodeCounter counter : counters) {
            long records = counter.records;
            counter.shares.forEach((node, share) -> totals.merge(
                    node,
                    new NodeMetrics(share.recordsIn() * records, share.recordsOut() * records),
                    NodeMetrics::plus));
        }
        return totals;
    }

    /** A new counter that also counts as a node's input. */
    NodeCounter into(String node) {
        return with(node, new NodeMetrics(1, 0));
    }

    /** A new counter that also counts as a node's output. */
    NodeCounter outOf(String node) {
        return with(node, new NodeMetrics(0, 1));
    }

    private NodeCounter with(String node, NodeMetrics share) {
        NodeCounter wider = new NodeCounter(shares);
        wider.shares.merge(node, share, NodeMetrics::plus);
        return wider;
    }
}
