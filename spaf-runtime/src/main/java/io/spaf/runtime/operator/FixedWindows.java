package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.Fold;
import io.spaf.api.flow.Windowed;
import io.spaf.api.flow.Windows;
import java.time.Instant;
import java.util.NavigableMap;

/**
 * Tumbling and sliding windows. An entry is the accumulator of the window that starts at its time. Only a key's first
 * window needs a timer, as each sets that of the next when it closes.
 */
@SuppressWarnings({"NullAway", "serial"}) // Users' values may be null.
final class FixedWindows extends TimedOperator<Object> {
    private final Fold<Object, Object, Object> fold;
    private final Grid grid;
    private final boolean combined;

    FixedWindows(Aggregation<Object, Object, Object> aggregation, Windows windows) {
        fold = aggregation.fold();
        grid = Grid.of(windows);
        combined = Operators.combines(aggregation);
    }

    @Override
    boolean add(Object key, Object value, long time, long watermark, Collector<Object, Object> out) throws Exception {
        if (combined) {
            return merge(time, value, watermark);
        }
        long last = grid.lastWindowOf(time);
        long start = last;
        for (; grid.takes(start, time, watermark); start -= grid.slide()) {
            NavigableMap<Long, Object> windows = entries();
            Object before = open(windows, start) ? fold.create().get() : windows.get(start);
            windows.put(start, fold.add().apply(before, grid.size() == grid.slide() ? value : copier.copy(value)));
        }
        return start != last;
    }

    @Override
    void close(Object key, long time, Collector<Object, Object> out) throws Exception {
        long end = time - grid.lateness();
        long start = end - grid.size();
        NavigableMap<Long, Object> windows = entries();
        Object result = fold.finish().apply(windows.remove(start));
        if (!windows.isEmpty()) {
            context.setTimer(at(grid.closesAt(windows.firstKey())));
        }
        emit(out, new Windowed<>(key, Instant.ofEpochMilli(start), Instant.ofEpochMilli(end)), result, end - 1);
    }

    /** Takes what a {@link Combiner} has made of one window, whose start it gives as the time. */
    private boolean merge(long start, Object part, long watermark) throws Exception {
        if (grid.closesAt(start) <= watermark) {
            return false;
        }
        NavigableMap<Long, Object> windows = entries();
        windows.put(start, open(windows, start) ? part : fold.merge().apply(windows.get(start), part));
        return true;
    }

    /** Returns whether the window is new, and sets its timer if it comes first. */
    private boolean open(NavigableMap<Long, Object> windows, long start) {
        if (windows.containsKey(start)) {
            return false;
        }
        if (windows.isEmpty() || start < windows.firstKey()) {
            context.setTimer(at(grid.closesAt(start)));
        }
        return true;
    }
}
