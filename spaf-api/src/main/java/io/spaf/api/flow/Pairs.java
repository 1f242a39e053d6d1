package io.spaf.api.flow;

import io.spaf.api.Routing;
import io.spaf.api.flow.Operation.WindowJoin;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The records of two flows that are close in event time. A result has the later time of its two records. */
public final class Pairs<K, L, R> {
    private final Flow<K, L> left;
    private final Flow<K, R> right;
    private final Duration within;
    private final LateRoute route;

    Pairs(Flow<K, L> left, Flow<K, R> right, Duration within, LateRoute route) {
        this.left = left;
        this.right = right;
        this.within = within;
        this.route = route;
    }

    /** A result for each pair. */
    public <O> Flow<K, O> inner(Fn.BiFunction<L, R, O> joiner) {
        return add(new WindowJoin<>(within, false, joiner, route.late()));
    }

    /** A result for each pair, and one with null for each left record once it can no longer find a partner. */
    public <O> Flow<K, O> left(Fn.BiFunction<L, @Nullable R, O> joiner) {
        return add(new WindowJoin<>(within, true, joiner, route.late()));
    }

    private <O> Flow<K, O> add(WindowJoin<L, R, O> join) {
        return route.connect(left.add("join", left.with(right, Routing.BY_KEY), join));
    }
}
