package io.spaf.cli.language;

import java.util.List;
import java.util.Map;

/**
 * A topology file that has passed every check of the language: a graph with types, and no code.
 *
 * @param steps the nodes, parents before children
 * @param records the types that the file declares, and where
 */
public record Sketch(List<Step> steps, Map<String, Line> records) {
    /**
     * A node. A source takes what it emits, and a sink emits what it takes.
     *
     * @param parallelism {@link io.spaf.api.Node#DEFAULT_PARALLELISM} if none is stated
     */
    public record Step(
            Kind kind,
            String name,
            KeyValue takes,
            KeyValue emits,
            int parallelism,
            List<Arrow> inputs,
            List<Arrow> outputs,
            Line line) {}
}
