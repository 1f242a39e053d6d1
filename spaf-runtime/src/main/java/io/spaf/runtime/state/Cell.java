package io.spaf.runtime.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that one key has: a slot for each named state, and its timers. Cells are compared by identity. */
final class Cell {
    static final long NEVER = Long.MAX_VALUE;
    private static final @Nullable Object[] NO_VALUES = {};

    final Object identity;

    /** Whether the store has an entry for this key. */
    boolean stored;

    /** Its place among the {@link Unsaved}. */
    int unsavedAt = Unsaved.ABSENT;

    /** How many timers its timers have set at the end of input. */
    int timersAfterTheEnd;

    private @Nullable Object[] values = NO_VALUES;
    private long @Nullable [] expiries;
    private @Nullable Times eventTimers;
    private @Nullable Times clockTimers;
    private @Nullable Times firstExpiry;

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

    Times timers(boolean eventTime) {
        if (eventTime) {
            eventTimers = eventTimers == null ? new Times(this) : eventTimers;
            return eventTimers;
        }
        clockTimers = clockTimers == null ? new Times(this) : clockTimers;
        return clockTimers;
    }

    /** Holds {@link #firstExpiry()}, unless that is never. */
    Times expiryTimer() {
        firstExpiry = firstExpiry == null ? new Times(this) : firstExpiry;
        return firstExpiry;
    }

    long[] times(boolean eventTime) {
        Times timers = eventTime ? eventTimers : clockTimers;
        return timers == null ? new long[0] : timers.toArray();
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
