package io.spaf.runtime.operator;

import io.spaf.api.Headers;
import io.spaf.api.flow.Operation.Aggregation;
import io.spaf.api.flow.Operation.Fold;
import io.spaf.api.flow.Windows;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.exchange.Keys;
import io.spaf.spi.Message;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds up one sender's values for each key and window, so that one part crosses the exchange in place of many records. A
 * window's part has the window's start as its time. Where keys hardly repeat it stands aside for a while, and sends each record
 * at once as a part of its own.
 */
@SuppressWarnings({"NullAway", "unchecked"}) // Users' values may be null, and their types are erased.
public final class Combiner {
    private static final int MAX_PARTS = 1 << 16;

    /** Combining pays if each part stands for this many records. */
    private static final double WORTHWHILE = 1.25;

    /** How many records are sent singly before combining is tried again. */
    private static final int PAUSE = 32 * MAX_PARTS;

    private final Fold<Object, Object, Object> fold;
    private final @Nullable Grid grid;
    private final boolean bounded;
    private final Consumer<Envelope> exchange;
    private final Keys keys = new Keys();
    private final Copier copier = new Copier();
    private final TreeMap<Long, Map<Object, Part>> windows = new TreeMap<>();
    private @Nullable Map<Object, Part> recent;
    private long recentStart;

    /** The last window of the record before, which spares most records a division. */
    private long lastStart;

    private int parts;
    private long sampledRecords;
    private int sampledParts;
    private int pause;

    /** @param bounded whether all of the aggregation's input ends, so that nobody is waiting for a running total */
    public Combiner(Aggregation<?, ?, ?> aggregation, boolean bounded, Consumer<Envelope> exchange) {
        Windows shape = aggregation.windows();
        this.fold = (Fold<Object, Object, Object>) aggregation.fold();
        this.grid = shape == null ? null : Grid.of(shape);
        this.bounded = bounded;
        this.exchange = exchange;
    }

    /** Drops the record from each window that its own split's watermark has closed. Returns false if that is all of them. */
    public boolean add(
            @Nullable Object key, @Nullable Object value, long time, long watermark, String origin, long offset)
            throws Exception {
        Object identity = keys.identityOf(key);
        boolean taken = grid == null;
        if (grid == null) {
            add(0, identity, value, time, origin, offset);
        } else {
            if (time < lastStart || time >= lastStart + grid.slide()) {
                lastStart = grid.lastWindowOf(TimedOperator.checkTime(time));
            }
            for (long start = lastStart; grid.takes(start, time, watermark); start -= grid.slide()) {
                add(start, identity, value, time, origin, offset);
                taken = true;
            }
        }
        if (parts >= MAX_PARTS) {
            drain(Envelope.END);
        }
        return taken;
    }

    /** Sends the parts that the receiver needs before it gets that watermark. */
    public void drain(long watermark) {
        while (!windows.isEmpty() && isDue(windows.firstKey(), watermark)) {
            Map.Entry<Long, Map<Object, Part>> window = windows.pollFirstEntry();
            recent = null;
            parts -= window.getValue().size();
            window.getValue().forEach((identity, part) -> send(window.getKey(), identity, part));
        }
    }

    private boolean isDue(long start, long watermark) {
        return grid == null ? !bounded || watermark == Envelope.END : grid.closesAt(start) <= watermark;
    }

    private void add(long start, Object identity, Object value, long time, String origin, long offset)
            throws Exception {
        if (pause > 0) {
            pause--;
            send(start, identity, addTo(new Part(fold.create().get(), origin, offset), value, time));
            return;
        }
        if (recent == null || recentStart != start) {
            recent = windows.computeIfAbsent(start, unused -> new HashMap<>());
            recentStart = start;
        }
        Part part = recent.get(identity);
        if (part == null) {
            part = new Part(fold.create().get(), origin, offset);
            recent.put(identity, part);
            parts++;
            sample();
        }
        sampledRecords++;
        addTo(part, value, time);
    }

    private void sample() {
        if (++sampledParts == MAX_PARTS) {
            pause = sampledRecords < WORTHWHILE * sampledParts ? PAUSE : 0;
            sampledRecords = 0;
            sampledParts = 0;
        }
    }

    private void send(long start, Object identity, Part part) {
        long time = grid == null ? part.latest : start;
        exchange.accept(new Envelope(
                Keys.keyOf(identity), part.accumulator, time, Headers.NONE, part.origin, part.offset, Envelope.DAWN));
    }

    private Part addTo(Part part, Object value, long time) throws Exception {
        Object next = fold.add().apply(part.accumulator, fold.readsValues() ? copier.copy(value) : null);
        if (next != part.accumulator) {
            part.accumulator = next;
        }
        part.latest = Math.max(part.latest, time);
        return part;
    }

    /** The place is that of the part's first record. */
    private static final class Part {
        final String origin;
        final long offset;
        Object accumulator;
        long latest = Message.NO_TIMESTAMP;

        Part(Object accumulator, String origin, long offset) {
            this.accumulator = accumulator;
            this.origin = origin;
            this.offset = offset;
        }
    }
}
