package io.spaf.api.flow;

import io.spaf.api.Collector;
import io.spaf.api.Processor;

/**
 * Processors that are one function of the record, so that the runtime can compile a run of them as one piece of code. A
 * {@link Pipeline} makes these, and applications need not.
 */
public final class Simple {
    private Simple() {}

    /** See {@link Flow#mapValues}. */
    public record MapValues<K, V, V2>(Fn.Function<? super V, ? extends V2> mapper) implements Processor<K, V, K, V2> {
        @Override
        public void process(K key, V value, Collector<K, V2> out) throws Exception {
            out.collect(key, mapper.apply(value));
        }
    }

    /** See {@link Flow#filter}. */
    public record Filter<K, V>(Fn.Predicate<? super K, ? super V> keep) implements Processor<K, V, K, V> {
        @Override
        public void process(K key, V value, Collector<K, V> out) throws Exception {
            if (keep.test(key, value)) {
                out.collect(key, value);
            }
        }
    }
}
