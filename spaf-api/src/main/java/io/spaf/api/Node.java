package io.spaf.api;

import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Operation;
import java.io.Serializable;
import java.util.List;

/** A read-only view of one node of a {@link Topology}. */
public sealed interface Node extends Serializable {
    /** Stands for a parallelism that the application leaves open. */
    int DEFAULT_PARALLELISM = 0;

    String name();

    /** The edges that end here, in the order in which the parents were given. */
    List<Edge> inputs();

    /** The number of instances asked for, or {@link #DEFAULT_PARALLELISM}. */
    int parallelism();

    void accept(TopologyVisitor visitor);

    /** Reads records from outside. */
    record SourceNode(String name, Source<?, ?> source, EventTime<?, ?> time) implements Node {
        @Override
        public List<Edge> inputs() {
            return List.of();
        }

        @Override
        public int parallelism() {
            return source.parallelism();
        }

        @Override
        public void accept(TopologyVisitor visitor) {
            visitor.visit(this);
        }
    }

    /** Runs the user's code on each record. */
    record ProcessorNode(String name, Processor<?, ?, ?, ?> processor, List<Edge> inputs, int parallelism)
            implements Node {
        public ProcessorNode {
            inputs = List.copyOf(inputs);
        }

        @Override
        public void accept(TopologyVisitor visitor) {
            visitor.visit(this);
        }
    }

    /** An aggregation, a join or a look-up, which the runtime carries out. */
    record OperationNode(String name, Operation operation, List<Edge> inputs) implements Node {
        public OperationNode {
            inputs = List.copyOf(inputs);
        }

        @Override
        public int parallelism() {
            return DEFAULT_PARALLELISM;
        }

        @Override
        public void accept(TopologyVisitor visitor) {
            visitor.visit(this);
        }
    }

    /** Writes records to the outside. */
    record SinkNode(String name, Sink<?, ?> sink, List<Edge> inputs) implements Node {
        public SinkNode {
            inputs = List.copyOf(inputs);
        }

        @Override
        public int parallelism() {
            return sink.parallelism();
        }

        @Override
        public void accept(TopologyVisitor visitor) {
            visitor.visit(this);
        }
    }
}
