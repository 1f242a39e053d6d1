package io.spaf.api;

import java.io.Serializable;

/**
 * How many records a node has taken and emitted, over all its instances. For a source both are the records read, and
 * for a sink both are the records written.
 */
public record NodeMetrics(long recordsIn, long recordsOut) implements Serializable {
    public static final NodeMetrics ZERO = new NodeMetrics(0, 0);

    public NodeMetrics plus(NodeMetrics other) {
        return new NodeMetrics(recordsIn + other.recordsIn, recordsOut + other.recordsOut);
    }
}
