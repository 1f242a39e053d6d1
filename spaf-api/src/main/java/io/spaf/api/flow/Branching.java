package io.spaf.api.flow;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;

/** Emits the records that pass a test, and sends the rest to a side output. */
@SuppressWarnings("NullAway.Init") // Set in init.
final class Branching<K, V> implements Processor<K, V, K, V> {
    private static final long serialVersionUID = 1L;

    private final Fn.Predicate<? super K, ? super V> test;
    private transient Collector<K, V> rest;

    Branching(Fn.Predicate<? super K, ? super V> test) {
        this.test = test;
    }

    @Override
    public void init(ProcessorContext context) {
        rest = context.sideOutput(Operation.sideOutputOf(context.node()));
    }

    @Override
    public void process(K key, V value, Collector<K, V> matching) throws Exception {
        (test.test(key, value) ? matching : rest).collect(key, value);
    }
}
