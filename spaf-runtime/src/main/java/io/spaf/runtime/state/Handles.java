package io.spaf.runtime.state;

import io.spaf.api.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        };
    }

    private record Value<T>(Slot slot) implements ValueState<T> {
        @Override
        public @Nullable T get() {
            return (T) slot.read();
        }

        @Override
        public void set(@Nullable T value) {
            slot.write(value);
        }
    }

    private record Items<T>(Slot slot) implements ListState<T> {
        @Override
        public List<T> get() {
            return Collections.unmodifiableList(items());
        }

        @Override
        public void add(T item) {
            List<T> items = items();
            items.add(item);
            slot.write(items);
        }

        @Override
        public void clear() {
            slot.write(null);
        }

        private List<T> items() {
            return slot.read() instanceof List<?> items ? (List<T>) items : new ArrayList<>();
        }
    }

    record Entries<K, V>(Slot slot) implements MapState<K, V> {
        @Override
        public @Nullable V get(K key) {
            return map().get(key);
        }

        @Override
        public void put(K key, V value) {
            slot.checkWritable();
            Map<K, V> map = map();
            map.put(key, value);
            slot.write(map);
        }

        @Override
        public @Nullable V remove(K key) {
            slot.checkWritable();
            Map<K, V> map = map();
            V removed = map.remove(key);
            slot.write(map.isEmpty() ? null : map);
            return removed;
        }

        @Override
        public Map<K, V> entries() {
            return Collections.unmodifiableMap(map());
        }

        @Override
        public void clear() {
            slot.checkWritable();
            slot.write(null);
        }

        private Map<K, V> map() {
            return slot.read() instanceof Map<?, ?> map ? (Map<K, V>) map : new LinkedHashMap<>(4);
        }
    }
}
