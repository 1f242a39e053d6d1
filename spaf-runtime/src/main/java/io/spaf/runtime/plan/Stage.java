package io.spaf.runtime.plan;

import io.spaf.api.Node;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.api.Routing;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes that run in one thread, passing records by method call.
 *
 * @param nodes parents before children. The first is a source, or else the end of all the {@code inputs}
 * @param ports the outputs of each node that have children anywhere in the topology
 * @param timeless an endless source without event time, if that keeps the first node's watermark from ever moving
 * @param deadLetters a sink without inputs, if a node here may write dead letters
 */
public record Stage(
        int id,
        int parallelism,
        List<Node> nodes,
        Map<String, Set<String>> ports,
        List<Exchange> inputs,
        List<Exchange> outputs,
        List<Preload> preloads,
        @Nullable String timeless,
        ErrorPolicy errors,
        @Nullable SinkNode deadLetters)
        implements Serializable {

    /** The first node. It is the only one whose state is saved, and that state is found by its name. */
    public Node head() {
        return nodes.get(0);
    }

    /** Whether the first node has state and timers by key. */
    public boolean keyed() {
        return Graph.isKeyed(head());
    }

    /** Whether a broadcast streams into the first node, which may therefore have broadcast state. */
    public boolean hearsBroadcast() {
        return !(head() instanceof SinkNode)
                && inputs.stream().anyMatch(input -> input.edge().routing() == Routing.BROADCAST);
    }

    /** Whether its instances need a {@link io.spaf.runtime.state.StateStore}. */
    public boolean hasState() {
        return keyed() || hearsBroadcast();
    }

    /** Whether it has work to do while no records come. */
    public boolean needsTicks() {
        return keyed() || nodes.stream().anyMatch(node -> node instanceof Node.OperationNode);
    }

    /** Whether anything downstream goes by event time. */
    public boolean sendsTime() {
        return outputs.stream().anyMatch(Exchange::timed);
    }

    /** The source that feeds this stage, if no exchange does. */
    public Optional<SourceNode> source() {
        return head() instanceof SourceNode source ? Optional.of(source) : Optional.empty();
    }

    /** All the sinks that an instance writes to, including that of its dead letters. */
    public List<SinkNode> sinks() {
        return Stream.concat(nodes.stream(), Stream.ofNullable(deadLetters))
                .filter(SinkNode.class::isInstance)
                .map(SinkNode.class::cast)
                .toList();
    }

    /** The names of the nodes, for an engine's UI and logs. */
    public String name() {
        return nodes.stream().map(Node::name).collect(Collectors.joining(", "));
    }
}
