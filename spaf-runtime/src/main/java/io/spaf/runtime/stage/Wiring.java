package io.spaf.runtime.stage;

import io.spaf.api.Edge;
import io.spaf.api.Node;
import io.spaf.api.Node.ProcessorNode;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Routing;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.exchange.Outbox;
import io.spaf.runtime.exchange.Transport;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** Links the nodes of one instance of a stage by method calls, from the last node back to the first. */
final class Wiring {
    /** Parents before children. */
    final List<ProcessorStep> steps = new ArrayList<>();

    final List<Outbox> outboxes = new ArrayList<>();
    final List<NodeCounter> counters = new ArrayList<>();

    private final Stage stage;
    private final int instance;
    private final Cursor cursor;
    private final Transport transport;

    /** Takes the counts of what is emitted outside the stage, or is counted by a fork. Nobody reads it. */
    private final NodeCounter uncounted = new NodeCounter("");

    private final Map<String, Entrance> entrances = new HashMap<>();

    Wiring(
            Stage stage,
            int instance,
            Cursor cursor,
            Transport transport,
            Function<SinkNode, Consumer<Envelope>> sinks) {
        this.stage = stage;
        this.instance = instance;
        this.cursor = cursor;
        this.transport = (exchange, receiver, packet) -> {
            try {
                transport.send(exchange, receiver, packet);
            } catch (RuntimeException e) {
                throw cursor.fail(e);
            }
        };
        for (int i = stage.nodes().size() - 1; i >= 0; i--) {
            Node node = stage.nodes().get(i);
            NodeCounter counter = new NodeCounter(node.name());
            counters.add(0, counter);
            Entrance entrance;
            if (node instanceof ProcessorNode processor) {
                ProcessorStep step = new ProcessorStep(
                        processor, instance, stage.parallelism(), cursor, counter, childrenOf(node, counter));
                steps.add(0, step);
                entrance = (parent, emitter) -> Hops.to(step, parent, emitter);
            } else if (node instanceof SinkNode sink) {
                Consumer<Envelope> writer = sinks.apply(sink);
                entrance = (parent, emitter) -> toSink(writer, counter, emitter);
            } else {
                entrance = (parent, emitter) -> fromSource(node, counter);
            }
            entrances.put(node.name(), entrance);
        }
    }

    /** Where the records of an edge from another stage come in. */
    Receiver entrance(Edge edge) {
        return entrance(edge, uncounted);
    }

    /** Where the records of the stage's source come in. */
    Receiver head() {
        return entrance(new Edge("", stage.nodes().get(0).name(), Routing.FORWARD));
    }

    private Receiver entrance(Edge edge, NodeCounter emitter) {
        return Objects.requireNonNull(entrances.get(edge.to())).from(edge.from(), emitter);
    }

    private Receiver childrenOf(Node parent, NodeCounter counter) {
        List<Node> fused = stage.nodes().stream()
                .filter(child -> child.inputs().contains(fusedEdge(parent, child)))
                .toList();
        List<Exchange> exchanges = stage.outputs().stream()
                .filter(exchange -> exchange.edge().from().equals(parent.name()))
                .toList();
        boolean forks = fused.size() + exchanges.size() > 1;
        NodeCounter emitter = forks ? uncounted : counter;
        List<Receiver> readers = new ArrayList<>();
        List<Receiver> processors = new ArrayList<>();
        for (Node child : fused) {
            (child instanceof SinkNode ? readers : processors).add(entrance(fusedEdge(parent, child), emitter));
        }
        exchanges.forEach(exchange -> readers.add(toExchange(exchange, emitter)));
        if (forks) {
            return new Fork(parent.name(), counter, readers, processors, cursor);
        }
        return readers.isEmpty() ? processors.get(0) : readers.get(0);
    }

    private Receiver fromSource(Node source, NodeCounter counter) {
        Receiver children = childrenOf(source, counter);
        return (key, value) -> {
            counter.in++;
            children.collect(key, value);
        };
    }

    private Receiver toSink(Consumer<Envelope> sink, NodeCounter counter, NodeCounter emitter) {
        return (key, value) -> {
            Envelope record = cursor.wrap(key, value);
            emitter.out++;
            try {
                sink.accept(record);
            } catch (RuntimeException e) {
                throw cursor.fail(e);
            }
            counter.out = ++counter.in;
        };
    }

    private Receiver toExchange(Exchange exchange, NodeCounter emitter) {
        Outbox outbox = new Outbox(exchange, instance, transport);
        outboxes.add(outbox);
        return (key, value) -> {
            Envelope record = cursor.wrap(key, value);
            emitter.out++;
            try {
                outbox.add(record);
            } catch (RuntimeException e) {
                throw cursor.blame(exchange.edge().from(), e);
            }
        };
    }

    private static Edge fusedEdge(Node parent, Node child) {
        return new Edge(parent.name(), child.name(), Routing.FORWARD);
    }

    /** The way into a node. Its receiver counts the parent's output too, which spares each record a call. */
    @FunctionalInterface
    private interface Entrance {
        Receiver from(String parent, NodeCounter emitter);
    }
}
