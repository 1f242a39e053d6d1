package io.spaf.runtime.plan;

import io.spaf.api.Node;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Nodes that run in one thread, passing records by method call.
 *
 * @param nodes parents before children. The first is a source, or else the end of all the {@code inputs}
 */
public record Stage(
        int id,
        int parallelism,
        List<Node> nodes,
        List<Exchange> inputs,
        List<Exchange> outputs,
        List<Preload> preloads)
        implements Serializable {

    /** The source that feeds this stage, if no exchange does. */
    public Optional<SourceNode> source() {
        return nodes.get(0) instanceof SourceNode source ? Optional.of(source) : Optional.empty();
    }

    public List<SinkNode> sinks() {
        return nodes.stream()
                .filter(SinkNode.class::isInstance)
                .map(SinkNode.class::cast)
                .toList();
    }

    /** The names of the nodes, for an engine's UI and logs. */
    public String name() {
        return nodes.stream().map(Node::name).collect(Collectors.joining(", "));
    }
}
