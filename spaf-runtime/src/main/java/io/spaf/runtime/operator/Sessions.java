package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.Fold;
import io.spaf.api.flow.Windowed;
import io.spaf.api.flow.Windows;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Session windows. An entry is the start and the accumulator of the session that ends at its time.
 *
 * <p>A record is late once the watermark has passed its time plus the allowed lateness, even if it falls in an open
 * session. Any record later than that could have belonged to a session that is closed, depending on timing alone.
 */
@SuppressWarnings({"NullAway", "serial"}) // Users' values may be null.
final class Sessions extends TimedOperator<Object[]> {
    private final Fold<Object, Object, Object> fold;
    private final long gap;
    private final long lateness;

    Sessions(Aggregation<Object, Object, Object> aggregation, Windows windows) {
        fold = aggregation.fold();
        gap = windows.size().toMillis();
        lateness = windows.lateness().toMillis();
    }

    @Override
    boolean add(Object key, Object value, long time, long watermark, Collector<Object, Object> out) throws Exception {
        if (time + lateness < watermark) {
            return false;
        }
        NavigableMap<Long, Object[]> sessions = entries();
        long start = time;
        long end = time + gap;
        Object accumulator = null;
        boolean joined = false;
        long lastEnd = end;
        for (Map.Entry<Long, Object[]> other = sessions.higherEntry(time);
                other != null && (Long) other.getValue()[0] < time + gap;
                other = sessions.higherEntry(time)) {
            Object part = other.getValue()[1];
            accumulator = joined ? fold.merge().apply(accumulator, part) : part;
            if (joined) {
                context.cancelTimer(at(lastEnd + lateness));
            }
            joined = true;
            lastEnd = other.getKey();
            start = Math.min(start, (Long) other.getValue()[0]);
            end = Math.max(end, other.getKey());
            sessions.remove(other.getKey());
        }
        sessions.put(end, new Object[] {
            start, fold.add().apply(joined ? accumulator : fold.create().get(), value)
        });
        context.setTimer(at(end + lateness));
        if (joined && lastEnd != end) {
            // Only now, since a key that is never without a timer keeps its place in the agenda.
            context.cancelTimer(at(lastEnd + lateness));
        }
        return true;
    }

    @Override
    void close(Object key, long time, Collector<Object, Object> out) throws Exception {
        long end = time - lateness;
        Object[] session = entries().remove(end);
        Windowed<Object> window =
                new Windowed<>(key, Instant.ofEpochMilli((Long) session[0]), Instant.ofEpochMilli(end));
        emit(out, window, fold.finish().apply(session[1]), end - 1);
    }
}
