package io.spaf.runtime.stage;

import io.spaf.api.DeadLetter.Step;
import io.spaf.api.Edge;
import io.spaf.api.Node;
import io.spaf.api.Node.OperationNode;
import io.spaf.api.Node.ProcessorNode;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.api.Processor;
import io.spaf.api.Routing;
import io.spaf.api.flow.Operation;
import io.spaf.api.flow.Operation.Lookup;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.operator.Operators;
import io.spaf.runtime.operator.Trial;
import io.spaf.runtime.operator.Unproven;
import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Stage;
import io.spaf.spi.BatchSink;
import io.spaf.spi.RecordRejectedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Links the nodes of one instance of a stage by method calls, from the last node back to the first. */
final class Wiring {
    /** Parents before children, as are the look-ups. */
    final List<ProcessorStep> steps = new ArrayList<>();

    final List<Lookups> lookups = new ArrayList<>();
    final List<Outlet> outlets = new ArrayList<>();

    /** One for each {@link BatchSink}, to run before the sinks are flushed, since it may make dead letters. */
    final List<Runnable> settlements = new ArrayList<>();

    /** Takes the dead letters of this instance. */
    final Consumer<Envelope> deadLetters;

    private final Scope scope;
    private final Stage stage;
    private final Cursor cursor;

    private final Map<String, Entrance> entrances = new HashMap<>();
    private final Map<String, Guard> guards = new HashMap<>();

    Wiring(Scope scope, Function<SinkNode, Consumer<Envelope>> sinks) {
        this.scope = scope;
        this.stage = scope.stage();
        this.cursor = scope.cursor();
        SinkNode letters = stage.deadLetters();
        this.deadLetters = letters == null ? letter -> {} : sinks.apply(letters);
        for (int i = stage.nodes().size() - 1; i >= 0; i--) {
            Node node = stage.nodes().get(i);
            entrances.put(node.name(), node instanceof SinkNode sink ? toSink(sink, sinks.apply(sink)) : to(node));
        }
    }

    /** Where the records of an edge from another stage come in. */
    Receiver entrance(Edge edge) {
        return entrance(edge, new EdgeCounter());
    }

    /** Where the records of the stage's source come in. */
    Receiver head() {
        return entrance(new Edge("", stage.head().name(), Routing.FORWARD));
    }

    /** What applies a node's error policy. */
    Guard guardOf(String node) {
        return guards.computeIfAbsent(node, unused -> new Guard(node, scope, deadLetters));
    }

    private Receiver entrance(Edge edge, EdgeCounter emitted) {
        return Objects.requireNonNull(entrances.get(edge.to())).from(edge.from(), emitted);
    }

    private Entrance to(Node node) {
        Map<String, Receiver> outputs = outputsOf(node);
        if (node instanceof ProcessorNode processor) {
            return toProcessor(processor, outputs);
        }
        if (node instanceof OperationNode step && !(step.operation() instanceof Lookup)) {
            return toOperator(step, outputs);
        }
        Receiver next = Objects.requireNonNull(outputs.get(Edge.MAIN));
        if (node instanceof OperationNode step) {
            Lookups lookup =
                    new Lookups(node.name(), (Lookup<?, ?, ?>) step.operation(), guardOf(node.name()), cursor, next);
            lookups.add(0, lookup);
            return (parent, emitted) -> {
                EdgeCounter counter = count(emitted.into(node.name()));
                return (key, value) -> {
                    counter.records++;
                    lookup.ask(key, value);
                };
            };
        }
        return (parent, emitted) -> next;
    }

    @SuppressWarnings("unchecked") // A wrong type shows as a ClassCastException in process, which names the node.
    private Entrance toProcessor(ProcessorNode node, Map<String, Receiver> outputs) {
        Processor<?, ?, ?, ?> own = Clones.forNode(node.name(), node.processor());
        Guard guard = guardOf(node.name());
        if (!guard.forgives()) {
            return toStep(node, own, outputs, true);
        }
        GuardedProcessor guarded = new GuardedProcessor((Processor<Object, Object, Object, Object>) own, guard, scope);
        return toStep(node, guarded, guarded.holding(outputs), true);
    }

    private Entrance toOperator(OperationNode node, Map<String, Receiver> outputs) {
        Guard guard = guardOf(node.name());
        Operation own = GuardedReduction.around(Clones.forNode(node.name(), node.operation()), guard);
        if (guard.forgives()) {
            own = new GuardedJoin(guard, scope).around(own);
            outputs.computeIfPresent(Edge.MAIN, (main, next) -> GuardedJoin.filter(next));
        }
        Tally tally = scope.meters().of(node.name());
        outputs.compute(Operation.sideOutputOf(node.name()), (late, next) -> (key, value) -> {
            tally.lateRecords++;
            if (next != null) {
                next.collect(key, Unproven.unwrap(value));
            }
        });
        Processor<?, ?, ?, ?> operator = Operators.processorOf(
                node,
                own,
                stage.inputs().get(0).bounded(),
                stage.inputs().size() < node.inputs().size());
        return toStep(node, operator, outputs, !Operators.combines(own));
    }

    /** @param countsInput false for an aggregation that gets only parts, whose records its senders count */
    private Entrance toStep(
            Node node, Processor<?, ?, ?, ?> processor, Map<String, Receiver> outputs, boolean countsInput) {
        ProcessorStep step = new ProcessorStep(node, processor, scope, outputs);
        steps.add(0, step);
        return (parent, emitted) -> Hops.to(step, parent, count(countsInput ? emitted.into(node.name()) : emitted));
    }

    private Entrance toSink(SinkNode node, Consumer<Envelope> sink) {
        if (node.sink().connector() instanceof BatchSink) {
            guardLateRejections(node.name(), sink);
        }
        return (parent, emitted) -> {
            EdgeCounter counter = count(emitted.into(node.name()).outOf(node.name()));
            EdgeCounter rejected = count(emitted.into(node.name()));
            Guard guard = guardOf(node.name());
            return Gateway.to((key, value) -> {
                Envelope record = cursor.wrap(key, value);
                try {
                    sink.accept(record);
                    counter.records++;
                } catch (RuntimeException e) {
                    if (!(e.getCause() instanceof RecordRejectedException rejection)) {
                        throw cursor.fail(e);
                    }
                    cursor.check();
                    rejected.records++;
                    guard.reject(cursor.wrap(key, value), Step.WRITING, rejection);
                }
            });
        };
    }

    private void guardLateRejections(String node, Consumer<Envelope> sink) {
        Guard guard = guardOf(node);
        EdgeCounter written = count(new EdgeCounter().outOf(node));
        Envelope settle = Envelope.notice(new Notice.Settle(late -> {
            written.records--;
            guard.reject(late.record(), late.step(), late.cause());
        }));
        sink.accept(settle);
        settlements.add(() -> sink.accept(settle));
    }

    private Receiver toExchange(Exchange exchange, EdgeCounter emitted) {
        String to = exchange.edge().to();
        Guard guard = stage.errors().of(to).deadLetter() ? guardOf(to) : null;
        Outlet outlet =
                new Outlet(exchange, scope, count(exchange.combined() == null ? emitted : emitted.into(to)), guard);
        outlets.add(outlet);
        if (exchange.edge().routing() != Routing.BY_KEY || guard == null) {
            return outlet;
        }
        Operation operation = exchange.operation();
        Trial trial = new Trial(operation == null ? null : Clones.forNode(to, operation));
        EdgeCounter rejected = count(emitted.into(to));
        return (key, value) -> {
            Envelope record = cursor.wrap(key, value);
            @Nullable Object[] tried = new Object[1];
            if (guard.attempt(record, () -> tried[0] = trial.run(record))) {
                outlet.collect(key, tried[0]);
            } else {
                rejected.records++;
            }
        };
    }

    private EdgeCounter count(EdgeCounter counter) {
        return scope.meters().add(counter);
    }

    /** An output that leads only to nodes outside this plan, as happens in and around a preload, drops its records. */
    private Map<String, Receiver> outputsOf(Node parent) {
        Map<String, Receiver> outputs = new HashMap<>();
        stage.ports()
                .getOrDefault(parent.name(), Set.of())
                .forEach(output -> outputs.put(output, childrenOf(parent, output)));
        return outputs;
    }

    private Receiver childrenOf(Node parent, String output) {
        List<Node> fused = stage.nodes().stream()
                .filter(child ->
                        child.inputs().contains(new Edge(parent.name(), child.name(), Routing.FORWARD, output)))
                .toList();
        List<Exchange> exchanges = stage.outputs().stream()
                .filter(exchange -> exchange.edge().from().equals(parent.name())
                        && exchange.edge().output().equals(output))
                .toList();
        boolean forks = fused.size() + exchanges.size() != 1;
        EdgeCounter out = new EdgeCounter().outOf(parent.name());
        EdgeCounter all = parent instanceof SourceNode ? out.into(parent.name()) : out;
        Supplier<EdgeCounter> emitted = () -> forks ? new EdgeCounter() : all;
        List<Receiver> readers = new ArrayList<>();
        List<Receiver> processors = new ArrayList<>();
        for (Node child : fused) {
            Receiver entrance = entrance(new Edge(parent.name(), child.name(), Routing.FORWARD), emitted.get());
            (child instanceof SinkNode ? readers : processors).add(entrance);
        }
        exchanges.forEach(exchange -> readers.add(toExchange(exchange, emitted.get())));
        if (forks) {
            return new Fork(parent.name(), count(all), readers, processors, cursor);
        }
        return readers.isEmpty() ? processors.get(0) : readers.get(0);
    }

    /** The way into a node. Its receiver counts the parent's output too, which spares each record a call. */
    @FunctionalInterface
    private interface Entrance {
        Receiver from(String parent, EdgeCounter emitted);
    }
}
