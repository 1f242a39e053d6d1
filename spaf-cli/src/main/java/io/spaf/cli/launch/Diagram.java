package io.spaf.cli.launch;

import io.spaf.api.Edge;
import io.spaf.api.Node;
import io.spaf.api.Routing;
import io.spaf.api.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A language of boxes and arrows. Boxes go by made-up ids, so a user's names appear only inside labels. */
interface Diagram {
    /** @param connector whether it is a source or a sink, which have rounded boxes */
    String box(String id, List<String> lines, boolean connector);

    String arrow(String from, String to, Optional<String> label);

    String document(String statements);

    default String draw(Topology topology) {
        List<String> names = topology.nodes().stream().map(Node::name).toList();
        List<String> statements = new ArrayList<>();
        for (Node node : topology.nodes()) {
            String id = "n" + names.indexOf(node.name());
            statements.add(box(id, lines(node), connectorType(node).isPresent()));
            for (Edge edge : node.inputs()) {
                statements.add(arrow("n" + names.indexOf(edge.from()), id, label(edge)));
            }
        }
        return document(String.join("\n", statements).indent(2));
    }

    private static List<String> lines(Node node) {
        List<String> lines = new ArrayList<>(node.name().lines().toList());
        connectorType(node).ifPresent(type -> lines.add("(" + type + ")"));
        if (node.parallelism() != Node.DEFAULT_PARALLELISM) {
            lines.add("parallelism " + node.parallelism());
        }
        return lines;
    }

    private static Optional<String> connectorType(Node node) {
        if (node instanceof Node.SourceNode source) {
            return Optional.of(source.source().type());
        }
        return node instanceof Node.SinkNode sink ? Optional.of(sink.sink().type()) : Optional.empty();
    }

    private static Optional<String> label(Edge edge) {
        return Optional.of(edge.routing())
                .filter(routing -> routing != Routing.FORWARD)
                .map(routing -> routing.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
}
