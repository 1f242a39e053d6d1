package io.spaf.api.flow;

import io.spaf.api.Routing;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.Fold;

/** Each key's records, cut into windows. A result's time is the last millisecond of its window. */
public final class WindowedGroups<K, V> extends Aggregatable<Windowed<K>, V> {
    private final Flow<K, V> flow;
    private final Windows windows;
    private final LateRoute route;

    WindowedGroups(Flow<K, V> flow, Windows windows, LateRoute route) {
        this.flow = flow;
        this.windows = windows;
        this.route = route;
    }

    @Override
    <R> Flow<Windowed<K>, R> fold(Fold<V, ?, R> fold) {
        return route.connect(
                flow.add(fold.kind(), flow.input(Routing.BY_KEY), new Aggregation<>(fold, windows, route.late())));
    }
}
