package io.spaf.api.flow;

import static java.util.stream.Collectors.joining;

import io.spaf.api.Routing;
import io.spaf.api.Topology;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node that a pipeline will add to a topology, once it is too late to rename it. */
final class Step {
    private final String kind;
    private final List<Input> inputs;
    private final Adder adder;
    private @Nullable String chosenName;
    private String name = "";

    Step(String kind, List<Input> inputs, Adder adder) {
        this.kind = kind;
        this.inputs = inputs;
        this.adder = adder;
    }

    Step named(String chosen) {
        chosenName = chosen;
        return this;
    }

    Stream<String> chosenName() {
        return Stream.ofNullable(chosenName);
    }

    /** @param taken the names that a default one must avoid. This adds its own */
    void addTo(Topology topology, Set<String> taken) {
        name = chosenName == null ? freeName(taken) : chosenName;
        for (Input input : inputs) {
            if (input.side) {
                topology.addSideOutput(input.parent(), input.step.name);
            }
        }
        adder.add(topology, name, inputs.stream().map(Input::parent).toArray(String[]::new));
        for (Input input : inputs) {
            if (input.routing == Routing.BY_KEY) {
                topology.byKey(input.parent(), name);
            }
        }
    }

    /** State is found by name, so a stateful step is named after what it reads, and not after its place in the program. */
    private String freeName(Set<String> taken) {
        String stem = isStateful() ? anchors().distinct().collect(joining(" and ", kind + " of ", "")) : kind;
        String free = stem;
        for (int number = 2; !taken.add(free); number++) {
            free = stem + " " + number;
        }
        return free;
    }

    /** The names of the nearest sources and stateful steps upstream. */
    private Stream<String> anchors() {
        return inputs.stream()
                .map(Input::step)
                .flatMap(parent ->
                        parent.inputs.isEmpty() || parent.isStateful() ? Stream.of(parent.name) : parent.anchors());
    }

    private boolean isStateful() {
        return inputs.stream().anyMatch(input -> input.routing == Routing.BY_KEY);
    }

    /** The main or side output of an earlier step, and how its records come here. */
    record Input(Step step, boolean side, Routing routing) {
        String parent() {
            return side ? Operation.sideOutputOf(step.name) : step.name;
        }
    }

    /** Adds the node itself. */
    @FunctionalInterface
    interface Adder {
        void add(Topology topology, String name, String[] parents);
    }
}
