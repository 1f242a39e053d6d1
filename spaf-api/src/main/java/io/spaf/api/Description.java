package io.spaf.api;

import static java.util.stream.Collectors.joining;

import java.util.Locale;

/** Writes a topology as text. */
final class Description implements TopologyVisitor {
    private final StringBuilder text = new StringBuilder();

    @Override
    public void visit(Node.SourceNode node) {
        line("source", node, " (" + node.source().type() + ")");
    }

    @Override
    public void visit(Node.ProcessorNode node) {
        line("processor", node, "");
    }

    @Override
    public void visit(Node.OperationNode node) {
        line("operation", node, " (" + node.operation().describe() + ")");
    }

    @Override
    public void visit(Node.SinkNode node) {
        line("sink", node, " (" + node.sink().type() + ")");
    }

    private void line(String kind, Node node, String detail) {
        text.append("%-9s %s%s".formatted(kind, node.name(), detail));
        if (node.parallelism() != Node.DEFAULT_PARALLELISM) {
            text.append(" [parallelism ").append(node.parallelism()).append(']');
        }
        if (!node.inputs().isEmpty()) {
            text.append(node.inputs().stream().map(Description::input).collect(joining(", ", " <- ", "")));
        }
        text.append('\n');
    }

    private static String input(Edge edge) {
        String from = edge.output().equals(Edge.MAIN) ? edge.from() : edge.output() + " of " + edge.from();
        String routing = edge.routing().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return edge.routing() == Routing.FORWARD ? from : from + " (" + routing + ")";
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
