package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.flow.Operation.TableJoin;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Keys;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps the latest row of each key from one parent, and pairs the records of the other with it. A preloaded table is not
 * saved, or a row that had left its source would come back after a restart.
 */
@SuppressWarnings({"NullAway", "serial"}) // Fields are set in init, and users' values may be null.
final class JoinWithTable implements Processor<Object, Object, Object, Object> {
    private final TableJoin<Object, Object, Object> join;
    private final String streamParent;
    private final boolean preloaded;
    private transient ProcessorContext context;
    private transient Map<Object, Object> preloadedRows;
    private transient Keys keys;
    private transient State.ValueState<Object> row;
    private transient Copier copier;

    JoinWithTable(TableJoin<Object, Object, Object> join, String streamParent, boolean preloaded) {
        this.join = join;
        this.streamParent = streamParent;
        this.preloaded = preloaded;
    }

    @Override
    public void init(ProcessorContext given) {
        context = given;
        row = context.state().value("row");
        preloadedRows = new HashMap<>();
        keys = new Keys();
        copier = new Copier();
    }

    @Override
    public void process(Object key, Object value, Collector<Object, Object> out) throws Exception {
        if (context.parent().equals(streamParent)) {
            Object found = preloaded ? preloadedRows.get(keys.identityOf(key)) : row.get();
            if (found != null || join.keepsUnmatched()) {
                out.collect(key, join.joiner().apply(value, copier.copy(found)));
            }
        } else if (preloaded) {
            preloadedRows.put(keys.identityOf(key), value);
        } else {
            row.set(value);
        }
    }
}
