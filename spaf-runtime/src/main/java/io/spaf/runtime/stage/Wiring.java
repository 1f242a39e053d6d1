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

    /** For each node, the receiver of what a given parent sends it. */
    private final Map<String, Function<String, Receiver>> entrances = new HashMap<>();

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
            if (node instanceof ProcessorNode processor) {
                ProcessorStep step =
                        new ProcessorStep(processor, instance, stage.parallelism(), cursor, counter, childrenOf(node));
                steps.add(0, step);
                entrances.put(node.name(), step::from);
            } else {
                Receiver entrance =
                        node instanceof SinkNode sink ? toSink(sinks.apply(sink), counter) : fromSource(node, counter);
                entrances.put(node.name(), parent -> entrance);
            }
        }
    }

    /** Where the records of an edge come in. */
    Receiver entrance(Edge edge) {
        return Objects.requireNonNull(entrances.get(edge.to())).apply(edge.from());
    }

    /** Where the records of the first node come in. */
    Receiver head() {
        return entrance(new Edge("", stage.nodes().get(0).name(), Routing.FORWARD));
    }

    private Receiver childrenOf(Node parent) {
        List<Receiver> readers = new ArrayList<>();
        List<Receiver> processors = new ArrayList<>();
        for (Node child : stage.nodes()) {
            Edge fused = new Edge(parent.name(), child.name(), Routing.FORWARD);
            if (child.inputs().contains(fused)) {
                (child instanceof SinkNode ? readers : processors).add(entrance(fused));
            }
        }
        for (Exchange exchange : stage.outputs()) {
            if (exchange.edge().from().equals(parent.name())) {
                readers.add(toExchange(exchange));
            }
        }
        if (readers.size() + processors.size() > 1) {
            return new Fork(parent.name(), readers, processors, cursor);
        }
        return readers.isEmpty() ? processors.get(0) : readers.get(0);
    }

    private Receiver fromSource(Node source, NodeCounter counter) {
        Receiver children = childrenOf(source);
        return (key, value) -> {
            counter.out = ++counter.in;
            children.collect(key, value);
        };
    }

    private Receiver toSink(Consumer<Envelope> sink, NodeCounter counter) {
        return (key, value) -> {
            Envelope record = cursor.wrap(key, value);
            try {
                sink.accept(record);
            } catch (RuntimeException e) {
                throw cursor.fail(e);
            }
            counter.out = ++counter.in;
        };
    }

    private Receiver toExchange(Exchange exchange) {
        Outbox outbox = new Outbox(exchange, instance, transport);
        outboxes.add(outbox);
        return (key, value) -> {
            Envelope record = cursor.wrap(key, value);
            try {
                outbox.add(record);
            } catch (RuntimeException e) {
                throw cursor.blame(exchange.edge().from(), e);
            }
        };
    }
}
