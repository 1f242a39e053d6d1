package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.api.flow.Operation.Fold;
import io.spaf.runtime.exchange.Copier;

/** One total for each key, merged from what {@link Combiner}s send. The state is an array, as a total may be null. */
@SuppressWarnings({"NullAway", "serial"}) // Fields are set in init, and users' values may be null.
final class Totals implements Processor<Object, Object, Object, Object> {
    private static final Timer AT_THE_END = Timer.atEventTime(ProcessorContext.END_OF_TIME);

    private final Fold<Object, Object, Object> fold;
    private final boolean bounded;
    private transient ProcessorContext context;
    private transient State.ValueState<Object[]> total;
    private transient Copier copier;

    Totals(Fold<Object, Object, Object> fold, boolean bounded) {
        this.fold = fold;
        this.bounded = bounded;
    }

    @Override
    public void init(ProcessorContext given) {
        context = given;
        total = context.state().value("total");
        copier = new Copier();
    }

    @Override
    public void process(Object key, Object part, Collector<Object, Object> out) throws Exception {
        Object[] before = total.get();
        Object merged = before == null ? part : fold.merge().apply(before[0], part);
        total.set(new Object[] {merged});
        if (!bounded) {
            out.collect(key, copier.copy(fold.finish().apply(merged)));
        } else {
            // A total that was saved while the input was endless has no timer yet.
            context.setTimer(AT_THE_END);
        }
    }

    @Override
    public void onTimer(Object key, Timer timer, Collector<Object, Object> out) throws Exception {
        Object result = fold.finish().apply(total.get()[0]);
        total.clear();
        out.collect(key, result);
    }
}
