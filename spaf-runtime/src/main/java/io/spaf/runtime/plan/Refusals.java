package io.spaf.runtime.plan;

import io.spaf.api.Edge;
import io.spaf.api.Node;
import io.spaf.api.Node.OperationNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.api.Routing;
import io.spaf.api.TopologyException;
import io.spaf.runtime.exchange.Buckets;
import io.spaf.runtime.operator.Operators;

/** The mistakes that show only once a topology is planned. */
record Refusals(Graph graph) {
    void checkNode(Node node, int parallelism) {
        if (Graph.isKeyed(node)) {
            checkKeyed(node, parallelism);
        }
        if (node instanceof OperationNode step && Operators.needsEventTime(step.operation())) {
            graph.sourcesOf(node, Graph::mainInputs).forEach(source -> checkTimeMoves(source, node));
        }
    }

    void checkPreload(Edge edge) {
        for (SourceNode node : graph.sourcesOf(graph.node(edge.from()), Node::inputs)) {
            if (!node.source().connector().replayable()) {
                throw new TopologyException(("Each instance of '%s' must read all that comes from '%s' first, but the"
                                + " %s '%s' can be read only once. Read it from a file instead.")
                        .formatted(edge.to(), edge.from(), node.source(), node.name()));
            }
        }
    }

    private static void checkKeyed(Node node, int parallelism) {
        for (Edge edge : node.inputs()) {
            if (edge.routing() != Routing.BY_KEY && edge.routing() != Routing.BROADCAST) {
                throw new TopologyException(
                        "Node '%s' has state by key, so its input from '%s' must be by key or a broadcast."
                                .formatted(node.name(), edge.from()));
            }
        }
        if (parallelism > Buckets.COUNT) {
            throw new TopologyException("Node '%s' has state by key, so its parallelism can be %d at most, not %d."
                    .formatted(node.name(), Buckets.COUNT, parallelism));
        }
    }

    private static void checkTimeMoves(SourceNode source, Node node) {
        if (!source.source().connector().bounded() && source.time().disorder() == null) {
            throw new TopologyException(
                    ("Node '%s' would wait for ever, as the endless source '%s' does not say how far out"
                                    + " of order its records may be. Give it an EventTime with a disorder.")
                            .formatted(node.name(), source.name()));
        }
    }
}
