package io.spaf.runtime.state;

import io.spaf.api.State;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The value, list and map views that processors get of a {@link KeyedState}. */
@SuppressWarnings("unchecked") // A slot holds what its own handle put there.
public final class Handles implements State {
    private final KeyedState state;
    private final long timeToLive;

    public Handles(KeyedState state) {
        this(state, Cell.NEVER);
    }

    private Handles(KeyedState state, long timeToLive) {
        this.state = state;
        this.timeToLive = timeToLive;
    }

    @Override
    public <T> ValueState<T> value(String name) {
        return new Value<>(slot("value " + name));
    }

    @Override
    public <T> ListState<T> list(String name) {
        return new Items<>(slot("list " + name));
    }

    @Override
    public <K, V> MapState<K, V> map(String name) {
        return new Entries<>(slot("map " + name));
    }

    @Override
    public State withTimeToLive(Duration duration) {
        if (duration.toMillis() < 1 || duration.toMillis() > Long.MAX_VALUE / 2) {
            throw new IllegalArgumentException("A time to live of " + duration + " is out of range.");
        }
        return new Handles(state, duration.toMillis());
    }

    private Slot slot(String name) {
        int index = state.slotOf(name);
        return new Slot() {
            @Override
            public @Nullable Object read() {
                return state.read(index);
            }

            @Override
            public void write(@Nullable Object value) {
                state.write(index, value, timeToLive);
            }

            @Override
            public Journal journal() {
                return state.journal();
            }

            @Override
            public void replace(Object value) {
                state.replace(index, value);
            }
        };
    }

    private record Value<T>(Slot slot) implements ValueState<T> {
        @Override
        public @Nullable T get() {
            Object value = slot.read();
            if (slot.journal().isOpen()) {
                slot.journal().lend(value, slot::replace);
            }
            return (T) value;
        }

        @Override
        public void set(@Nullable T value) {
            slot.write(value);
        }
    }
}
