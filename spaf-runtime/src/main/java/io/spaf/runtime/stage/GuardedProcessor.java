package io.spaf.runtime.stage;

import io.spaf.api.Collector;
import io.spaf.api.Headers;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Timer;
import io.spaf.runtime.exchange.Keeper;
import io.spaf.runtime.stage.Failures.Action;
import io.spaf.runtime.state.Journal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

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
    private final Keeper keeper = new Keeper();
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
                holding.put(name, (key, value) -> held.add(new Held(output, keep(key, value)))));
        return holding;
    }

    @Override
    public void init(ProcessorContext context) throws Exception {
        processor.init(context);
    }

    @Override
    public void process(Object key, Object value, Collector<Object, Object> out) {
        Kept record = keep(key, value);
        try {
            whole(record, () -> processor.process(key, value, out));
        } catch (Exception | Error first) {
            retry(record, () -> processor.process(record.key.get(), record.value.get(), out), first);
        }
        release(record);
    }

    @Override
    public void onTimer(Object key, Timer timer, Collector<Object, Object> out) {
        Kept record = keep(key, null);
        try {
            whole(record, () -> processor.onTimer(key, timer, out));
        } catch (Exception | Error first) {
            retry(record, () -> processor.onTimer(record.key.get(), timer, out), first);
        }
        release(record);
    }

    @Override
    public void close() throws Exception {
        processor.close();
    }

    private void retry(Kept record, Action call, Throwable first) {
        guard.retry(() -> cursor.wrap(record.key.get(), record.value.get()), () -> whole(record, call), first);
    }

    private void whole(Kept record, Action call) throws Exception {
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

    private void release(Kept record) {
        for (Held each : held) {
            takeTimeAndHeaders(each.record);
            each.output.collect(each.record.key.get(), each.record.value.get());
        }
        held.clear();
        takeTimeAndHeaders(record);
    }

    private void takeTimeAndHeaders(Kept record) {
        cursor.timestamp = record.timestamp();
        cursor.headers = record.headers();
    }

    private Kept keep(Object key, Object value) {
        cursor.requireRecord();
        return new Kept(keeper.keep(key), keeper.keep(value), cursor.timestamp, cursor.headers);
    }

    private record Kept(Supplier<?> key, Supplier<?> value, long timestamp, Headers headers) {}

    private record Held(Receiver output, Kept record) {}
}
