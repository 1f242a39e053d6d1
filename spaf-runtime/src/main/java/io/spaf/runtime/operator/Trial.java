package io.spaf.runtime.operator;

import io.spaf.api.flow.Operation;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.Fold;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.exchange.Keys;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a record can be sent by key, and whether it would fail a window, a total or a join, before it is let near
 * the accumulators, which could not be restored cheaply. The record is tried alone, so the verdict does not depend on what it
 * would have met.
 */
@SuppressWarnings({"NullAway", "unchecked"}) // Users' values may be null, and their types are erased.
public final class Trial {
    private final @Nullable Operation operation;
    private final boolean timed;
    private final Copier copier = new Copier();
    private final Keys keys = new Keys();

    /** @param operation null for a processor */
    public Trial(@Nullable Operation operation) {
        this.operation = operation;
        this.timed = operation != null && Operators.needsEventTime(operation);
    }

    public void run(Envelope record) throws Exception {
        keys.identityOf(record.key());
        if (timed) {
            TimedOperator.checkTime(record.timestamp());
        }
        if (operation instanceof Aggregation<?, ?, ?> aggregation
                && aggregation.fold().readsValues()) {
            Fold<Object, Object, Object> fold = (Fold<Object, Object, Object>) aggregation.fold();
            Object empty = fold.create().get();
            Object one = fold.add().apply(empty, copier.copy(record.value()));
            if (empty == null) {
                // A reduction takes its first value unseen, and every later record would get the blame for a bad one.
                fold.add().apply(one, copier.copy(record.value()));
            }
        }
    }
}
