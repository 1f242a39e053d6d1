package io.spaf.runtime.plan;

import io.spaf.api.Edge;
import io.spaf.api.Node;
import io.spaf.api.Node.SinkNode;
import io.spaf.api.Node.SourceNode;
import io.spaf.api.Routing;
import io.spaf.api.Topology;
import io.spaf.api.TopologyException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Fuses nodes into stages. A stage ends only where records must move to another instance or meet another stage's. */
public final class Planner {
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private int exchanges;

    private Planner(Topology topology) {
        topology.nodes().forEach(node -> nodes.put(node.name(), node));
    }

    /** @param defaultParallelism for nodes that state none, apart from a sink, which takes that of its parents */
    public static Plan plan(Topology topology, int defaultParallelism) {
        topology.validate();
        Planner planner = new Planner(topology);
        List<Node> sinks =
                topology.nodes().stream().filter(SinkNode.class::isInstance).toList();
        return freeze(planner.fuse(sinks, node -> planner.parallelism(node, defaultParallelism)));
    }

    /** The stages of the given nodes and of all that streams into them, by node name. */
    private Map<String, Draft> fuse(List<Node> ends, ToIntFunction<Node> parallelismOf) {
        Map<String, Draft> stageOf = new LinkedHashMap<>();
        int stages = 0;
        for (Node node : withAncestors(ends, this::streamedInputs)) {
            int parallelism = parallelismOf.applyAsInt(node);
            List<Edge> inputs = streamedInputs(node);
            List<Draft> parents = inputs.stream()
                    .map(edge -> Objects.requireNonNull(stageOf.get(edge.from())))
                    .toList();
            boolean fuses = parents.stream().distinct().count() == 1
                    && parents.get(0).parallelism == parallelism
                    && inputs.stream().allMatch(edge -> edge.routing() == Routing.FORWARD);
            Draft stage = fuses ? parents.get(0) : new Draft(stages++, parallelism);
            for (int i = 0; !fuses && i < inputs.size(); i++) {
                stage.inputs.add(connect(parents.get(i), inputs.get(i), parallelism));
            }
            node.inputs().stream()
                    .filter(edge -> !inputs.contains(edge))
                    .forEach(edge -> stage.preloads.add(preload(edge)));
            stage.nodes.add(node);
            stageOf.put(node.name(), stage);
        }
        return stageOf;
    }

    private Exchange connect(Draft from, Edge edge, int receivers) {
        Exchange exchange = new Exchange(exchanges++, edge, from.id, from.parallelism, receivers);
        from.outputs.add(exchange);
        return exchange;
    }

    private Preload preload(Edge edge) {
        for (SourceNode node : sourcesOf(edge)) {
            if (!node.source().connector().replayable()) {
                throw new TopologyException(("Each instance of '%s' must read all of the broadcast from '%s' first, but"
                                + " the %s '%s' can be read only once. Read it from a file instead.")
                        .formatted(edge.to(), edge.from(), node.source(), node.name()));
            }
        }
        Map<String, Draft> stageOf = fuse(List.of(node(edge.from())), node -> 1);
        Exchange exchange = connect(Objects.requireNonNull(stageOf.get(edge.from())), edge, 1);
        return new Preload(freeze(stageOf), exchange);
    }

    /** A node's inputs without those that it preloads. With nothing to come before, an input is not preloaded. */
    private List<Edge> streamedInputs(Node node) {
        List<Edge> streamed =
                node.inputs().stream().filter(edge -> !isBoundedBroadcast(edge)).toList();
        return streamed.isEmpty() || node instanceof SinkNode ? node.inputs() : streamed;
    }

    private boolean isBoundedBroadcast(Edge edge) {
        return edge.routing() == Routing.BROADCAST
                && sourcesOf(edge).stream()
                        .allMatch(node -> node.source().connector().bounded());
    }

    private List<SourceNode> sourcesOf(Edge edge) {
        return withAncestors(List.of(node(edge.from())), Node::inputs).stream()
                .filter(SourceNode.class::isInstance)
                .map(SourceNode.class::cast)
                .toList();
    }

    private List<Node> withAncestors(List<Node> ends, Function<Node, List<Edge>> inputsOf) {
        Set<String> reached = new HashSet<>();
        Deque<Node> open = new ArrayDeque<>(ends);
        while (!open.isEmpty()) {
            Node node = open.pop();
            if (reached.add(node.name())) {
                inputsOf.apply(node).forEach(edge -> open.push(node(edge.from())));
            }
        }
        return nodes.values().stream()
                .filter(node -> reached.contains(node.name()))
                .toList();
    }

    private int parallelism(Node node, int fallback) {
        if (node.parallelism() != Node.DEFAULT_PARALLELISM) {
            return node.parallelism();
        }
        if (node instanceof SinkNode && node.inputs().stream().allMatch(edge -> edge.routing() == Routing.FORWARD)) {
            return node.inputs().stream()
                    .mapToInt(edge -> parallelism(node(edge.from()), fallback))
                    .max()
                    .orElse(fallback);
        }
        return fallback;
    }

    private Node node(String name) {
        return Objects.requireNonNull(nodes.get(name));
    }

    private static Plan freeze(Map<String, Draft> stageOf) {
        return new Plan(stageOf.values().stream().distinct().map(Draft::freeze).toList());
    }

    /** A stage that is still growing. */
    private static final class Draft {
        final int id;
        final int parallelism;
        final List<Node> nodes = new ArrayList<>();
        final List<Exchange> inputs = new ArrayList<>();
        final List<Exchange> outputs = new ArrayList<>();
        final List<Preload> preloads = new ArrayList<>();

        Draft(int id, int parallelism) {
            this.id = id;
            this.parallelism = parallelism;
        }

        Stage freeze() {
            return new Stage(
                    id,
                    parallelism,
                    List.copyOf(nodes),
                    List.copyOf(inputs),
                    List.copyOf(outputs),
                    List.copyOf(preloads));
        }
    }
}
