package io.spaf.runtime.operator;

import io.spaf.api.Collector;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.SpafException;
import io.spaf.api.State;
import io.spaf.api.Timer;
import io.spaf.api.flow.Operation;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.spi.Message;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What windows and joins share: each key's entries in order of time, timers, and the way out for late records.
 *
 * @param <E> an entry. It is saved, so it is made of the JDK's classes and the user's, and none of ours
 */
@SuppressWarnings({"NullAway", "serial"}) // Fields are set in init, and users' values may be null.
abstract class TimedOperator<E> implements Processor<Object, Object, Object, Object> {
    transient ProcessorContext context;
    transient Copier copier;
    private transient Collector<Object, Object> late;
    private transient State.ValueState<NavigableMap<Long, E>> state;

    /** Returns false if the record is late. */
    abstract boolean add(Object key, Object value, long time, long watermark, Collector<Object, Object> out)
            throws Exception;

    /** Closes what was to close at that time. */
    abstract void close(Object key, long time, Collector<Object, Object> out) throws Exception;

    @Override
    public void init(ProcessorContext given) {
        context = given;
        copier = new Copier();
        state = context.state().value("entries");
        late = context.sideOutput(Operation.sideOutputOf(context.node()));
    }

    @Override
    public final void process(Object key, Object value, Collector<Object, Object> out) throws Exception {
        long time = checkTime(context.timestamp().map(Instant::toEpochMilli).orElse(Message.NO_TIMESTAMP));
        if (!add(key, value, time, context.watermark().toEpochMilli(), out)) {
            late.collect(key, value);
        }
    }

    @Override
    public final void onTimer(Object key, Timer timer, Collector<Object, Object> out) throws Exception {
        close(key, timer.time().toEpochMilli(), out);
        if (entries().isEmpty()) {
            state.clear();
        }
    }

    /** Refuses a time that is missing, or cannot be an event's. */
    static long checkTime(long time) {
        if (time == Message.NO_TIMESTAMP) {
            throw new SpafException("The record has no time. Give its source an EventTime.");
        }
        if (!Envelope.isEventTime(time)) {
            throw new SpafException(
                    "The record's time, " + time + ", is not in milliseconds since 1970 and before the year 9999.");
        }
        return time;
    }

    /** Those of the key in hand. */
    final NavigableMap<Long, E> entries() {
        return entriesIn(state);
    }

    final NavigableMap<Long, E> entriesIn(State.ValueState<NavigableMap<Long, E>> place) {
        NavigableMap<Long, E> entries = place.get();
        if (entries == null) {
            entries = new TreeMap<>();
            place.set(entries);
        }
        return entries;
    }

    final void emit(Collector<Object, Object> out, Object key, Object value, long time) {
        context.setTimestamp(Instant.ofEpochMilli(time));
        out.collect(key, value);
    }

    static Timer at(long time) {
        return Timer.atEventTime(Instant.ofEpochMilli(time));
    }
}
