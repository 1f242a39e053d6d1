package io.spaf.runtime.stage;

import io.spaf.api.NodeMetrics;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/** The live count of one edge in one instance, which serves as one node's output and the next one's input at once. */
@SuppressWarnings("UnusedVariable") // The padding.
final class EdgeCounter implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What one record on the edge adds to each node. */
    private final HashMap<String, Share> shares;

    // The padding gives the count a cache line of its own. The collector may put this next to a lambda that all
    // instances read, and each count would then stall the other cores.
    private transient long before1, before2, before3, before4, before5, before6, before7;
    long records;
    private transient long after1, after2, after3, after4, after5, after6, after7;

    /** One that counts for nobody yet. */
    EdgeCounter() {
        this(Map.of());
    }

    private EdgeCounter(Map<String, Share> shares) {
        this.shares = new HashMap<>(shares);
    }

    /** A new counter that also counts as a node's input. */
    EdgeCounter into(String node) {
        return with(node, new Share(1, 0));
    }

    /** A new counter that also counts as a node's output. */
    EdgeCounter outOf(String node) {
        return with(node, new Share(0, 1));
    }

    void addTo(Map<String, NodeMetrics> totals) {
        long count = records;
        shares.forEach((node, share) ->
                totals.merge(node, NodeMetrics.of(share.in * count, share.out * count), NodeMetrics::plus));
    }

    private EdgeCounter with(String node, Share share) {
        EdgeCounter wider = new EdgeCounter(shares);
        wider.shares.merge(node, share, (one, other) -> new Share(one.in + other.in, one.out + other.out));
        return wider;
    }

    private record Share(int in, int out) implements Serializable {}
}
