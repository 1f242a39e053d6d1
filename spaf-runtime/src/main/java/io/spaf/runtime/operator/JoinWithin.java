package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.flow.Operation.WindowJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Joins two streams. An entry lists one side's records at its time, each as whether it has found a partner, and its value.
 * The sides are kept apart, so that a record costs only as much as it has partners. A record that is behind the watermark
 * is late, as its partners may be gone.
 */
@SuppressWarnings({"NullAway", "serial"}) // Users' values may be null.
final class JoinWithin extends TimedOperator<List<Object[]>> {
    private static final int MATCHED = 0;
    private static final int VALUE = 1;

    private final WindowJoin<Object, Object, Object> join;
    private final String leftParent;
    private final long within;
    private transient State.ValueState<NavigableMap<Long, List<Object[]>>> right;

    JoinWithin(WindowJoin<Object, Object, Object> join, String leftParent) {
        this.join = join;
        this.leftParent = leftParent;
        this.within = join.within().toMillis();
    }

    @Override
    public void init(ProcessorContext given) {
        super.init(given);
        right = given.state().value("right entries");
    }

    @Override
    boolean add(Object key, Object value, long time, long watermark, Collector<Object, Object> out) throws Exception {
        if (time < watermark) {
            return false;
        }
        boolean isLeft = context.parent().equals(leftParent);
        Object[] own = {false, value};
        for (Map.Entry<Long, List<Object[]>> near :
                side(!isLeft).subMap(time - within, time + within + 1).entrySet()) {
            for (Object[] other : near.getValue()) {
                own[MATCHED] = true;
                other[MATCHED] = true;
                Object result = isLeft ? pair(value, other[VALUE]) : pair(other[VALUE], value);
                emit(out, copier.copy(key), result, Math.max(time, near.getKey()));
            }
        }
        side(isLeft).computeIfAbsent(time, unused -> new ArrayList<>(1)).add(own);
        context.setTimer(at(time + within + 1));
        return true;
    }

    @Override
    void close(Object key, long time, Collector<Object, Object> out) throws Exception {
        long own = time - within - 1;
        side(false).remove(own);
        if (side(false).isEmpty()) {
            right.clear();
        }
        List<Object[]> left = side(true).remove(own);
        if (left != null && join.keepsUnmatched()) {
            for (Object[] record : left) {
                if (!(Boolean) record[MATCHED]) {
                    emit(out, copier.copy(key), pair(record[VALUE], null), own);
                }
            }
        }
    }

    private NavigableMap<Long, List<Object[]>> side(boolean isLeft) {
        return isLeft ? entries() : entriesIn(right);
    }

    /** Both values are kept for further partners, so the joiner and what follows it get copies. */
    private Object pair(Object left, Object right) throws Exception {
        return join.joiner().apply(copier.copy(left), copier.copy(right));
    }
}
