package io.spaf.api;

/** Is shown each node of a topology, parents before children. Override the kinds that matter to you. */
public interface TopologyVisitor {
    default void visit(Node.SourceNode source) {}

    default void visit(Node.ProcessorNode processor) {}

    default void visit(Node.OperationNode operation) {}

    default void visit(Node.SinkNode sink) {}
}
