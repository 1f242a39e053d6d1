package io.spaf.api.flow;

import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Processor;
import io.spaf.api.Routing;
import io.spaf.api.Sink;
import io.spaf.api.TopologyException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** A stream of keys and values in a {@link Pipeline}. Each method adds a step, and a flow may feed several. */
public final class Flow<K, V> {
    private final Pipeline pipeline;
    private final Step step;

    Flow(Pipeline pipeline, Step step) {
        this.pipeline = pipeline;
        this.step = step;
    }

    /** Names the step that made this flow. A stateful step's saved state is found by its name. */
    public Flow<K, V> named(String name) {
        step.named(name);
        return this;
    }

    /** Replaces each key and value. The result keeps the record's time and headers, as in every stateless step. */
    public <K2, V2> Flow<K2, V2> map(Fn.BiFunction<? super K, ? super V, Element<K2, V2>> mapper) {
        return then("map", (K key, V value, Collector<K2, V2> out) -> out.collect(mapper.apply(key, value)));
    }

    public <V2> Flow<K, V2> mapValues(Fn.Function<? super V, ? extends V2> mapper) {
        return then("mapValues", new Simple.MapValues<K, V, V2>(mapper));
    }

    /** Replaces each key, and keeps the value. It moves no record to another instance, as {@link #groupBy} does. */
    public <K2> Flow<K2, V> selectKey(Fn.BiFunction<? super K, ? super V, ? extends K2> keyOf) {
        return rekey("selectKey", keyOf);
    }

    /** Makes any number of records from each, with keys of their own. */
    public <K2, V2> Flow<K2, V2> flatMap(
            Fn.BiFunction<? super K, ? super V, ? extends Iterable<Element<K2, V2>>> mapper) {
        return then(
                "flatMap",
                (K key, V value, Collector<K2, V2> out) ->
                        mapper.apply(key, value).forEach(out::collect));
    }

    /** Makes any number of values from each. They keep its key. */
    public <V2> Flow<K, V2> flatMapValues(Fn.Function<? super V, ? extends Iterable<V2>> mapper) {
        return then(
                "flatMapValues",
                (K key, V value, Collector<K, V2> out) -> mapper.apply(value).forEach(each -> out.collect(key, each)));
    }

    public Flow<K, V> filter(Fn.Predicate<? super K, ? super V> keep) {
        return then("filter", new Simple.Filter<K, V>(keep));
    }

    /** Shows each record to an action, and passes it on. After a crash or a retry, the action may see a record again. */
    public Flow<K, V> peek(Fn.Action<? super K, ? super V> action) {
        return then("peek", (K key, V value, Collector<K, V> out) -> {
            action.accept(key, value);
            out.collect(key, value);
        });
    }

    /** Runs a processor without state. For one with state and timers, group the flow first. */
    public <K2, V2> Flow<K2, V2> process(Processor<? super K, ? super V, K2, V2> processor) {
        return then("process", processor);
    }

    /** Sends each record one of two ways, both of which must reach a sink. */
    public Branches<K, V> branch(Fn.Predicate<? super K, ? super V> test) {
        Flow<K, V> fork = then("branch", new Branching<>(test));
        return new Branches<>(fork.relay("matching", false), fork.relay("rest", true));
    }

    /** The records of both flows, in no set order. */
    public Flow<K, V> merge(Flow<? extends K, ? extends V> other) {
        return add("merge", with(other, Routing.FORWARD), Flow.<K, V>passOn());
    }

    /**
     * Deals the records out evenly over {@code context.parallelism} instances, so their order is not kept. Use it before
     * slow steps where the source has fewer splits than that, as with one file.
     */
    public Flow<K, V> rebalance() {
        return add("rebalance", input(Routing.REBALANCE), Flow.<K, V>passOn());
    }

    /**
     * Replaces each value by the answer to a request that runs in the background, and keeps the records' order.
     *
     * @param concurrency how many requests each instance may have under way
     * @param timeout a request that takes longer fails the job
     */
    public <R> Flow<K, R> lookUp(
            Fn.BiFunction<K, V, ? extends CompletionStage<R>> request, int concurrency, Duration timeout) {
        if (concurrency < 1) {
            throw new TopologyException("A look-up's concurrency is " + concurrency + ", but must be at least 1.");
        }
        Durations.check("A look-up's timeout", timeout, 1);
        return add("lookUp", input(Routing.FORWARD), new Operation.Lookup<>(request, concurrency, timeout));
    }

    /** Passes on the first record with each id, and drops others with it for as long as {@code memory}, by the clock. */
    public Flow<K, V> distinct(Fn.BiFunction<? super K, ? super V, ?> id, Duration memory) {
        Durations.check("The memory of distinct", memory, 1);
        Flow<Object, Element<K, V>> byId = then(
                "identify",
                (K key, V value, Collector<Object, Element<K, V>> out) ->
                        out.collect(id.apply(key, value), Element.of(key, value)));
        return byId.add("distinct", byId.input(Routing.BY_KEY), new FirstOfEach<K, V>(memory));
    }

    /** Picks a new key, and brings equal ones together. {@link Routing#BY_KEY} says which classes can be keys. */
    public <K2> Groups<K2, V> groupBy(Fn.BiFunction<? super K, ? super V, ? extends K2> keyOf) {
        return this.<K2>rekey("groupBy", keyOf).groupByKey();
    }

    /** Brings equal keys together. Null is a key like any other, so the lines of a file would all be one group. */
    public Groups<K, V> groupByKey() {
        return new Groups<>(this);
    }

    /** Writes the flow to a sink, whose node gets that name. */
    public void to(String name, Sink<? super K, ? super V> sink) {
        drain(false, name, sink);
    }

    void drain(boolean side, String name, Sink<?, ?> sink) {
        List<Step.Input> input = List.of(new Step.Input(step, side, Routing.FORWARD));
        pipeline.add(new Step(Step.SINK, input, (topology, node, parents) -> topology.addSink(node, sink, parents))
                .named(name));
    }

    List<Step.Input> input(Routing routing) {
        return List.of(new Step.Input(step, false, routing));
    }

    /** This flow and another as the inputs of one step. Two nodes share one edge at most, so a flow twice needs a relay. */
    List<Step.Input> with(Flow<?, ?> other, Routing routing) {
        if (!other.pipeline.equals(pipeline)) {
            throw new TopologyException("Flows of two pipelines cannot be merged or joined.");
        }
        Flow<?, ?> second = other.step.equals(step) ? other.relay("again", false) : other;
        return List.of(input(routing).get(0), second.input(routing).get(0));
    }

    <K2, V2> Flow<K2, V2> add(String kind, List<Step.Input> inputs, Processor<?, ?, K2, V2> processor) {
        return pipeline.add(
                new Step(kind, inputs, (topology, name, parents) -> topology.addProcessor(name, processor, parents)));
    }

    <K2, V2> Flow<K2, V2> add(String kind, List<Step.Input> inputs, Operation operation) {
        return pipeline.add(
                new Step(kind, inputs, (topology, name, parents) -> topology.addOperation(name, operation, parents)));
    }

    private <K2, V2> Flow<K2, V2> then(String kind, Processor<? super K, ? super V, K2, V2> processor) {
        return add(kind, input(Routing.FORWARD), processor);
    }

    private <K2> Flow<K2, V> rekey(String kind, Fn.BiFunction<? super K, ? super V, ? extends K2> keyOf) {
        return then(kind, (K key, V value, Collector<K2, V> out) -> out.collect(keyOf.apply(key, value), value));
    }

    private Flow<K, V> relay(String kind, boolean side) {
        return add(kind, List.of(new Step.Input(step, side, Routing.FORWARD)), Flow.<K, V>passOn());
    }

    private static <K, V> Processor<K, V, K, V> passOn() {
        return (key, value, out) -> out.collect(key, value);
    }

    /** The records that passed a test, and the rest. */
    public record Branches<K, V>(Flow<K, V> matching, Flow<K, V> rest) {}
}
