package io.spaf.runtime.stage;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.SpafException;
import io.spaf.api.Timer;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.stage.Failures.Action;
import io.spaf.runtime.state.Journal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes each call of a processor all or nothing, so that it can be retried or given up on. What a call emits is held until
 * it has returned, and what it stores is undone if it throws. Each attempt gets the record as it came in.
 */
@SuppressWarnings({"NullAway", "serial"}) // Users' values may be null, and this is made where it runs.
final class GuardedProcessor implements Processor<Object, Object, Object, Object> {
    private final Processor<Object, Object, Object, Object> processor;
    private final Guard guard;
    private final Cursor cursor;
    private final Journal journal;
    private final Copier copier = new Copier();
    private final List<Held> held = new ArrayList<>();

    GuardedProcessor(Processor<Object, Object, Object, Object> processor, Guard guard, Scope scope) {
        this.processor = processor;
        this.guard = guard;
        this.cursor = scope.cursor();
        this.journal = scope.state().journal;
    }

    /** The outputs for the processor to emit to. */
    Map<String, Receiver> holding(Map<String, Receiver> outputs) {
        Map<String, Receiver> holding = new HashMap<>();
        outputs.forEach((name, output) ->
                holding.put(name, (key, value) -> held.add(new Held(output, cursor.wrap(keep(key), keep(value))))));
        return holding;
    }

    @Override
    public void init(ProcessorContext context) throws Exception {
        processor.init(context);
    }

    @Override
    public void process(Object key, Object value, Collector<Object, Object> out) {
        Envelope record = cursor.wrap(keep(key), keep(value));
        try {
            whole(record, () -> processor.process(key, value, out));
        } catch (Exception | Error first) {
            guard.retry(
                    record,
                    () -> whole(record, () -> processor.process(keep(record.key()), keep(record.value()), out)),
                    first);
        }
        release(record);
    }

    @Override
    public void onTimer(Object key, Timer timer, Collector<Object, Object> out) {
        Envelope record = cursor.wrap(key, null);
        guard.attempt(record, () -> whole(record, () -> processor.onTimer(keep(key), timer, out)));
        release(record);
    }

    @Override
    public void close() throws Exception {
        processor.close();
    }

    private void whole(Envelope record, Action call) throws Exception {
        journal.begin();
        try {
            call.run();
            journal.commit();
        } catch (Exception | Error e) {
            journal.rollBack();
            held.clear();
            takeTimeAndHeaders(record);
            throw e;
        }
    }

    private void release(Envelope record) {
        for (Held each : held) {
            takeTimeAndHeaders(each.record);
            each.output.collect(each.record.key(), each.record.value());
        }
        held.clear();
        takeTimeAndHeaders(record);
    }

    private void takeTimeAndHeaders(Envelope record) {
        cursor.timestamp = record.timestamp();
        cursor.headers = record.headers();
    }

    /** Between fused nodes a value need not be data, and turning dead letters on must not make such a value fail. */
    private @Nullable Object keep(@Nullable Object part) {
        try {
            return copier.copy(part);
        } catch (SpafException notData) {
            return part;
        }
    }

    private record Held(Receiver output, Envelope record) {}
}
