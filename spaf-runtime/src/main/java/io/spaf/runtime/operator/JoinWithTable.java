package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.flow.Operation.TableJoin;
import io.spaf.runtime.exchange.Copier;

/** Keeps the latest row of each key from one parent, and pairs the records of the other with it. */
@SuppressWarnings({"NullAway", "serial"}) // Fields are set in init, and users' values may be null.
final class JoinWithTable implements Processor<Object, Object, Object, Object> {
    private final TableJoin<Object, Object, Object> join;
    private final String streamParent;
    private transient ProcessorContext context;
    private transient State.ValueState<Object> row;
    private transient Copier copier;

    JoinWithTable(TableJoin<Object, Object, Object> join, String streamParent) {
        this.join = join;
        this.streamParent = streamParent;
    }

    @Override
    public void init(ProcessorContext given) {
        context = given;
        row = context.state().value("row");
        copier = new Copier();
    }

    @Override
    public void process(Object key, Object value, Collector<Object, Object> out) throws Exception {
        if (!context.parent().equals(streamParent)) {
            row.set(value);
        } else if (row.get() != null || join.keepsUnmatched()) {
            out.collect(key, join.joiner().apply(value, copier.copy(row.get())));
        }
    }
}
