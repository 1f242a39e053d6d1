package io.spaf.api.flow;

import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import java.time.Duration;

/** Takes records keyed by their id, and emits the first of each id as it was before. */
@SuppressWarnings("NullAway.Init") // Set in init.
final class FirstOfEach<K, V> implements Processor<Object, Element<K, V>, K, V> {
    private static final long serialVersionUID = 1L;

    private final Duration memory;
    private transient State.ValueState<Boolean> seen;

    FirstOfEach(Duration memory) {
        this.memory = memory;
    }

    @Override
    public void init(ProcessorContext context) {
        seen = context.state().withTimeToLive(memory).value("seen");
    }

    @Override
    public void process(Object id, Element<K, V> record, Collector<K, V> out) {
        if (seen.get() == null) {
            seen.set(true);
            out.collect(record);
        }
    }
}
