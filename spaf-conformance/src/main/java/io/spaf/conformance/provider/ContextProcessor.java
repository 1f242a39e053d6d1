package io.spaf.conformance.provider;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import java.io.Serializable;

/** Lets a test write a processor that uses its context as a lambda. */
@SuppressWarnings("NullAway.Init") // Set in init.
final class ContextProcessor implements Processor<Object, Object, Object, Object> {
    private static final long serialVersionUID = 1L;

    private final Body body;
    private transient ProcessorContext context;

    ContextProcessor(Body body) {
        this.body = body;
    }

    @Override
    public void init(ProcessorContext given) {
        context = given;
    }

    @Override
    public void process(Object key, Object value, Collector<Object, Object> out) {
        out.collect(key, body.map(context, value));
    }

    /** Makes the value to emit. */
    @FunctionalInterface
    interface Body extends Serializable {
        Object map(ProcessorContext context, Object value);
    }
}
