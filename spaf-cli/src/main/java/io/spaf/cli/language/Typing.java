package io.spaf.cli.language;

import io.spaf.api.Routing;
import io.spaf.cli.language.Sketch.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Fills in the types that a file leaves out, and refuses an edge whose ends disagree. */
final class Typing {
    private final Map<String, Step> steps = new LinkedHashMap<>();
    private final Graph graph;

    private Typing(Graph graph) {
        this.graph = graph;
    }

    static List<Step> of(Graph graph) {
        Typing typing = new Typing(graph);
        graph.nodes().forEach(typing::add);
        return List.copyOf(typing.steps.values());
    }

    private void add(Declaration node) {
        List<Arrow> inputs = graph.into(node);
        Optional<KeyValue> takes =
                node.takes().or(() -> inputs.stream().map(this::carriedBy).findFirst());
        KeyValue emits = node.emits().or(() -> wantedFrom(node)).or(() -> takes).orElse(KeyValue.TEXT);
        Step step = new Step(
                node.kind(),
                node.name(),
                takes.orElse(emits),
                emits,
                node.parallelism(),
                inputs,
                graph.outOf(node),
                node.line());
        inputs.forEach(arrow -> check(arrow, step));
        steps.put(node.name(), step);
    }

    /** What the first child takes that says so, and is particular about it. */
    private Optional<KeyValue> wantedFrom(Declaration node) {
        return graph.outOf(node).stream()
                .flatMap(arrow -> graph.node(arrow.to()).takes().stream())
                .filter(wanted -> wanted.both().noneMatch(DataType.OBJECT::equals))
                .findFirst();
    }

    private KeyValue carriedBy(Arrow arrow) {
        return Objects.requireNonNull(steps.get(arrow.from())).emits();
    }

    private void check(Arrow arrow, Step child) {
        KeyValue carried = carriedBy(arrow);
        if (!child.takes().accepts(carried)) {
            String reason = graph.node(child.name()).takes().isPresent()
                    ? "see line " + child.line().number()
                    : "which is what '" + child.inputs().get(0).from() + "' gives it";
            throw arrow.line()
                    .mistake(
                            "Type mismatch: '%s' emits %s, but '%s' takes %s (%s).",
                            arrow.from(), carried, child.name(), child.takes(), reason);
        }
        if (arrow.routing() == Routing.BY_KEY && !carried.key().canRoute()) {
            throw arrow.line()
                    .mistake(
                            "'%s' emits keys of type %s, by which records cannot be routed.",
                            arrow.from(), carried.key());
        }
    }
}
