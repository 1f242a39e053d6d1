package io.spaf.runtime.operator;

import io.spaf.api.Node;
import io.spaf.api.Node.OperationNode;
import io.spaf.api.Processor;
import io.spaf.api.flow.Operation;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.TableJoin;
import io.spaf.api.flow.Operation.WindowJoin;
import io.spaf.api.flow.Windows;

/** What the planner and the executor need to know about each kind of operation. */
@SuppressWarnings("unchecked") // The compiler checked the pipeline's types, and they are erased by now.
public final class Operators {
    private Operators() {}

    /**
     * The processor of an aggregation or a join.
     *
     * @param operation the instance's own copy of the node's
     * @param bounded whether all of the node's input ends
     * @param preloaded whether its table, if it has one, is read afresh at each start
     */
    public static Processor<Object, Object, Object, Object> processorOf(
            OperationNode node, Operation operation, boolean bounded, boolean preloaded) {
        String firstParent = node.inputs().get(0).from();
        if (operation instanceof WindowJoin<?, ?, ?> join) {
            return new JoinWithin((WindowJoin<Object, Object, Object>) join, firstParent);
        }
        if (operation instanceof TableJoin<?, ?, ?> join) {
            return new JoinWithTable((TableJoin<Object, Object, Object>) join, firstParent, preloaded);
        }
        Aggregation<Object, Object, Object> aggregation = (Aggregation<Object, Object, Object>) operation;
        Windows windows = aggregation.windows();
        if (windows == null) {
            return new Totals(aggregation.fold(), bounded);
        }
        return windows.slide() == null ? new Sessions(aggregation, windows) : new FixedWindows(aggregation, windows);
    }

    /**
     * Whether senders add values up before the exchange. They cannot where late records are wanted, as only the receiver
     * knows for sure what is late, and it could not take a sum apart again. Sessions are not known until they are merged.
     */
    public static boolean combines(Operation operation) {
        return operation instanceof Aggregation<?, ?, ?> aggregation
                && aggregation.late() == Operation.Late.DROP
                && (aggregation.windows() == null || aggregation.windows().slide() != null);
    }

    /** Whether the operation gives no results unless event time moves. */
    public static boolean needsEventTime(Operation operation) {
        return operation instanceof WindowJoin
                || (operation instanceof Aggregation<?, ?, ?> aggregation && aggregation.windows() != null);
    }

    /** How far the time of a node's results can be behind its watermark, and so must the watermark that it passes on. */
    public static long delayOf(Node node) {
        Operation operation = node instanceof OperationNode step ? step.operation() : null;
        if (operation instanceof WindowJoin<?, ?, ?> join) {
            return join.within().toMillis();
        }
        return operation instanceof Aggregation<?, ?, ?> aggregation && aggregation.windows() != null
                ? aggregation.windows().lateness().toMillis()
                : 0;
    }
}
