package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.flow.Operation.WindowJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Joins two streams. An entry lists the records at its time, each as whether it is from the left, whether it has found a
 * partner, and its value. A record that is behind the watermark is late, as its partners may be gone.
 */
@SuppressWarnings({"NullAway", "serial"}) // Users' values may be null.
final class JoinWithin extends TimedOperator<List<Object[]>> {
    private static final int IS_LEFT = 0;
    private static final int MATCHED = 1;
    private static final int VALUE = 2;

    private final WindowJoin<Object, Object, Object> join;
    private final String leftParent;
    private final long within;

    JoinWithin(WindowJoin<Object, Object, Object> join, String leftParent) {
        super(join.late());
        this.join = join;
        this.leftParent = leftParent;
        this.within = join.within().toMillis();
    }

    @Override
    boolean add(Object key, Object value, long time, long watermark, Collector<Object, Object> out) throws Exception {
        if (time < watermark) {
            return false;
        }
        Boolean isLeft = context.parent().equals(leftParent);
        Object[] own = {isLeft, false, value};
        for (Map.Entry<Long, List<Object[]>> near :
                entries().subMap(time - within, time + within + 1).entrySet()) {
            for (Object[] other : near.getValue()) {
                if (!isLeft.equals(other[IS_LEFT])) {
                    own[MATCHED] = true;
                    other[MATCHED] = true;
                    Object result = isLeft ? pair(value, other[VALUE]) : pair(other[VALUE], value);
                    emit(out, copier.copy(key), result, Math.max(time, near.getKey()));
                }
            }
        }
        entries().computeIfAbsent(time, unused -> new ArrayList<>(1)).add(own);
        context.setTimer(at(time + within + 1));
        return true;
    }

    @Override
    void close(Object key, long time, Collector<Object, Object> out) throws Exception {
        long own = time - within - 1;
        for (Object[] record : entries().remove(own)) {
            if (join.keepsUnmatched() && (Boolean) record[IS_LEFT] && !(Boolean) record[MATCHED]) {
                emit(out, copier.copy(key), pair(record[VALUE], null), own);
            }
        }
    }

    /** Both values are kept for further partners, so the joiner and what follows it get copies. */
    private Object pair(Object left, Object right) throws Exception {
        return join.joiner().apply(copier.copy(left), copier.copy(right));
    }
}
