package io.spaf.cli.language;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.spaf.api.Routing;
import io.spaf.api.TopologyException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The statements as a graph, which is refused unless every record can get from a source to a sink. */
final class Graph {
    /** The number of buckets that the runtime hashes keys to. */
    private static final int MAX_KEYED_PARALLELISM = 128;

    private final Map<String, Declaration> nodes;
    private final Map<String, List<Arrow>> inputs;
    private final Map<String, List<Arrow>> outputs;
    private final Set<Declaration> ordered = new LinkedHashSet<>();
    private final Set<String> seen = new HashSet<>();

    Graph(Statements statements) {
        List<Arrow> arrows = statements.arrows();
        nodes = statements.nodes();
        inputs = arrows.stream().collect(groupingBy(Arrow::to));
        outputs = arrows.stream().collect(groupingBy(Arrow::from));
        arrows.forEach(this::checkEnds);
        checkSideOutputs(arrows);
        nodes.values().forEach(node -> place(node, new ArrayDeque<>()));
        nodes.values().forEach(this::checkConnected);
        nodes.values().forEach(this::checkRouting);
    }

    /** Parents come before children, and otherwise the file's order is kept. */
    List<Declaration> nodes() {
        return List.copyOf(ordered);
    }

    Declaration node(String name) {
        return Objects.requireNonNull(nodes.get(name));
    }

    List<Arrow> into(Declaration node) {
        return inputs.getOrDefault(node.name(), List.of());
    }

    List<Arrow> outOf(Declaration node) {
        return outputs.getOrDefault(node.name(), List.of());
    }

    private void checkEnds(Arrow arrow) {
        if (node(arrow.from()).kind() == Kind.SINK) {
            throw arrow.line().mistake("'%s' is a sink, so no edge can lead out of it.", arrow.from());
        }
        if (node(arrow.to()).kind() == Kind.SOURCE) {
            throw arrow.line().mistake("'%s' is a source, so no edge can lead into it.", arrow.to());
        }
        if (arrow.sideOutput().isPresent() && node(arrow.from()).kind() == Kind.SOURCE) {
            throw arrow.line().mistake("'%s' is a source, and only a processor has side outputs.", arrow.from());
        }
    }

    private void checkSideOutputs(List<Arrow> arrows) {
        Map<String, String> owners = new HashMap<>();
        for (Arrow arrow : arrows) {
            arrow.sideOutput().ifPresent(name -> {
                owners.putIfAbsent(name, arrow.from());
                if (nodes.containsKey(name) || !arrow.from().equals(owners.get(name))) {
                    throw arrow.line()
                            .mistake("Duplicate name '%s': a node or another node's side output has it.", name);
                }
            });
        }
    }

    /** @param path the edges from this node to the one at which the search began */
    private void place(Declaration node, Deque<Arrow> path) {
        if (ordered.contains(node)) {
            return;
        }
        if (!seen.add(node.name())) {
            throw cycle(node.name(), List.copyOf(path));
        }
        for (Arrow input : into(node)) {
            path.push(input);
            place(node(input.from()), path);
            path.pop();
        }
        ordered.add(node);
    }

    /** Blames the edge that was written last. */
    private static TopologyException cycle(String start, List<Arrow> path) {
        List<Arrow> cycle =
                path.subList(0, path.stream().map(Arrow::to).toList().indexOf(start) + 1);
        return Collections.max(cycle, comparingInt(arrow -> arrow.line().number()))
                .line()
                .mistake(
                        "This closes a cycle: %s --> %s. A topology cannot have one.",
                        start, cycle.stream().map(Arrow::to).collect(joining(" --> ")));
    }

    private void checkConnected(Declaration node) {
        if (node.kind() != Kind.SINK && outOf(node).isEmpty()) {
            throw node.line()
                    .mistake(
                            "'%s' reaches no sink, so its records would be lost. Add an edge out of it, or remove it.",
                            node.name());
        }
        if (node.kind() != Kind.SOURCE && into(node).isEmpty()) {
            throw node.line().mistake("No source reaches '%s'. Add an edge into it, or remove it.", node.name());
        }
    }

    private void checkRouting(Declaration node) {
        if (node.kind() == Kind.SINK || into(node).stream().noneMatch(arrow -> arrow.routing() == Routing.BY_KEY)) {
            return;
        }
        if (node.parallelism() > MAX_KEYED_PARALLELISM) {
            throw node.line()
                    .mistake(
                            "'%s' has an input by key, so its parallelism can be %d at most.",
                            node.name(), MAX_KEYED_PARALLELISM);
        }
        for (Arrow arrow : into(node)) {
            if (arrow.routing() != Routing.BY_KEY && arrow.routing() != Routing.BROADCAST) {
                throw arrow.line()
                        .mistake(
                                "'%s' has an input by key, so the one from '%s' needs [by key] or [broadcast] too.",
                                node.name(), arrow.from());
            }
        }
    }
}
