package io.spaf.runtime.stage;

import io.spaf.api.flow.Fn;
import io.spaf.api.flow.Operation;
import io.spaf.api.flow.Operation.TableJoin;
import io.spaf.api.flow.Operation.WindowJoin;
import io.spaf.runtime.exchange.Copier;
import java.util.Arrays;

/**
 * Applies the error policy to each call of a joiner. A pair fails, and not a record: either side may be at fault, and both
 * may have other partners.
 */
@SuppressWarnings({"NullAway", "unchecked"}) // Users' values may be null, and their types are erased.
final class GuardedJoin {
    private final Guard guard;
    private final Scope scope;
    private final Copier copier = new Copier();

    GuardedJoin(Guard guard, Scope scope) {
        this.guard = guard;
        this.scope = scope;
    }

    /** A join whose results must pass {@link #filter}. Any other operation stays as it is. */
    Operation around(Operation operation) {
        if (operation instanceof WindowJoin<?, ?, ?> join) {
            return new WindowJoin<>(join.within(), join.keepsUnmatched(), around(join.joiner()), join.late());
        }
        return operation instanceof TableJoin<?, ?, ?> join
                ? new TableJoin<>(join.keepsUnmatched(), around(join.joiner()))
                : operation;
    }

    static Receiver filter(Receiver next) {
        return (key, value) -> {
            if (value != Result.DEAD_LETTER) {
                next.collect(key, value);
            }
        };
    }

    private Fn.BiFunction<Object, Object, Object> around(Fn.BiFunction<?, ?, ?> untyped) {
        Fn.BiFunction<Object, Object, Object> joiner = (Fn.BiFunction<Object, Object, Object>) untyped;
        return (left, right) -> {
            Object[] result = {Result.DEAD_LETTER};
            guard.attempt(
                    scope.cursor().wrap(scope.state().keyed.keyInHand(), Arrays.asList(left, right)),
                    () -> result[0] = joiner.apply(copier.copy(left), copier.copy(right)));
            return result[0];
        };
    }

    private enum Result {
        DEAD_LETTER
    }
}
