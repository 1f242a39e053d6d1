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

    private Splice() {}

    /** Sends a splice down an edge, and returns the entrance that the next operator has left in it. */
    static Consumer<Envelope> through(Consumer<Splice> edge) {
        Splice splice = new Splice();
        edge.accept(splice);
        if (splice.entrance == null) {
            throw new IllegalStateException("Flink has not chained a stage to its source or sink");
        }
        return splice.entrance;
    }

    void connect(Consumer<Envelope> next) {
        entrance = next;
    }
}
