package io.spaf.runtime.stage;

import io.spaf.api.Processor;
import org.jspecify.annotations.Nullable;

/** An edge that ends at a processor. {@link Hops} loads this class many times, so it holds no lambda or static state. */
final class Hop implements Receiver {
    private final ProcessorStep step;
    private final Processor<@Nullable Object, @Nullable Object, @Nullable Object, @Nullable Object> processor;
    private final Receiver next;
    private final EdgeCounter counter;
    private final int parent;

    Hop(ProcessorStep step, String parent, EdgeCounter counter) {
        this.step = step;
        this.processor = step.processor;
        this.next = step.next;
        this.counter = counter;
        this.parent = step.indexOf(parent);
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that the processor's type arguments are nullable.
    public void collect(@Nullable Object key, @Nullable Object value) {
        counter.records++;
        step.enter(parent);
        try {
            processor.process(key, value, next);
        } catch (Exception | Error e) {
            throw step.blame(e);
        }
        step.leave();
    }
}
