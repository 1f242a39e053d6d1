package io.spaf.flink;

import io.spaf.runtime.exchange.Envelope;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one element that crosses an edge within a chain. The operator at the far end leaves its entrance in it, and records
 * then go there by method call: Flink's own hand-over costs as much as several light processors.
 */
final class Splice {
    private @Nullable Consumer<Envelope> entrance;
    private @Nullable Backlog backlog;

    /** Goes down an edge, and returns the entrance that the next operator has left here. */
    Consumer<Envelope> through(Consumer<Splice> edge) {
        edge.accept(this);
        if (entrance == null) {
            throw new IllegalStateException("Flink has not chained a stage to its source or sink");
        }
        return entrance;
    }

    void connect(Consumer<Envelope> next) {
        entrance = next;
    }

    void limitBy(@Nullable Backlog downstream) {
        backlog = downstream;
    }

    /** How many records may go to the entrance now. */
    int allowance() {
        return backlog == null ? Integer.MAX_VALUE : backlog.allowance();
    }
}
