package io.spaf.api;

import com.typesafe.config.ConfigUtil;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes a topology in the language that {@code spaf new} reads. What that cannot say is left in comments. */
final class Description implements TopologyVisitor {
    private final StringBuilder nodes = new StringBuilder();
    private final StringBuilder edges = new StringBuilder();

    @Override
    public void visit(Node.SourceNode node) {
        declare("source", node, "  # " + node.source().type());
    }

    @Override
    public void visit(Node.ProcessorNode node) {
        declare("processor", node, "");
    }

    @Override
    public void visit(Node.OperationNode node) {
        declare("processor", node, "  # " + node.operation().describe());
    }

    @Override
    public void visit(Node.SinkNode node) {
        declare("sink", node, "  # " + node.sink().type());
    }

    private void declare(String kind, Node node, String comment) {
        String parallelism =
                node.parallelism() == Node.DEFAULT_PARALLELISM ? "" : " [parallelism " + node.parallelism() + "]";
        nodes.append("%-9s %s%s%s\n".formatted(kind, spell(node.name()), parallelism, comment));
        node.inputs().forEach(this::connect);
    }

    private void connect(Edge edge) {
        StringJoiner options = new StringJoiner(", ", " [", "]").setEmptyValue("");
        if (edge.routing() != Routing.FORWARD) {
            options.add(edge.routing().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
        if (!edge.output().equals(Edge.MAIN)) {
            options.add("side output " + spell(edge.output()));
        }
        edges.append(spell(edge.from()) + " --> " + spell(edge.to()) + options + "\n");
    }

    private static String spell(String name) {
        return name.matches("\\w+") ? name : ConfigUtil.quoteString(name);
    }

    @Override
    public String toString() {
        return nodes + "\n" + edges;
    }
}
