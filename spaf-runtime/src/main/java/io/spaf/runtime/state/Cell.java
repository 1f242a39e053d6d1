package io.spaf.runtime.state;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** All that one key has: a slot for each named state, and its timers. Cells are compared by identity. */
final class Cell {
    static final long NEVER = Long.MAX_VALUE;
    private static final @Nullable Object[] NO_VALUES = {};

    final Object identity;

    /** Whether the store has an entry for this key. */
    boolean stored;

    /** Whether the cell is among those to be saved. */
    boolean dirty;

    /** How many timers its timers have set at the end of input. */
    int timersAfterTheEnd;

    private @Nullable Object[] values = NO_VALUES;
    private long @Nullable [] expiries;
    private @Nullable NavigableSet<Long> eventTimers;
    private @Nullable NavigableSet<Long> clockTimers;

    Cell(Object identity) {
        this.identity = identity;
    }

    int slots() {
        return values.length;
    }

    @Nullable
    Object value(int slot) {
        return slot < values.length ? values[slot] : null;
    }

    long expiry(int slot) {
        return expiries != null && slot < expiries.length ? expiries[slot] : NEVER;
    }

    void set(int slot, @Nullable Object value, long expiry) {
        if (slot >= values.length) {
            values = Arrays.copyOf(values, slot + 1);
        }
        values[slot] = value;
        if (expiry != expiry(slot)) {
            long[] grown = new long[values.length];
            Arrays.setAll(grown, this::expiry);
            grown[slot] = expiry;
            expiries = grown;
        }
    }

    /** When the first slot expires. */
    long firstExpiry() {
        return expiries == null ? NEVER : Arrays.stream(expiries).min().orElse(NEVER);
    }

    NavigableSet<Long> timers(boolean eventTime) {
        if (eventTime) {
            eventTimers = eventTimers == null ? new TreeSet<>() : eventTimers;
            return eventTimers;
        }
        clockTimers = clockTimers == null ? new TreeSet<>() : clockTimers;
        return clockTimers;
    }

    long[] times(boolean eventTime) {
        NavigableSet<Long> timers = eventTime ? eventTimers : clockTimers;
        return timers == null
                ? new long[0]
                : timers.stream().mapToLong(Long::longValue).toArray();
    }

    boolean isEmpty() {
        for (Object value : values) {
            if (value != null) {
                return false;
            }
        }
        return (eventTimers == null || eventTimers.isEmpty()) && (clockTimers == null || clockTimers.isEmpty());
    }
}
