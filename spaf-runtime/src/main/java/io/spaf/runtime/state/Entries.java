package io.spaf.runtime.state;

import io.spaf.api.State.MapState;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A slot as a map. */
@SuppressWarnings("unchecked") // A slot holds what its own handle put there.
record Entries<K, V>(Slot slot) implements MapState<K, V> {
    @Override
    public @Nullable V get(K key) {
        return current(stored()).get(key);
    }

    @Override
    public void put(K key, V value) {
        slot.checkWritable();
        Map<K, V> stored = stored();
        current(stored).put(key, value);
        slot.write(stored);
    }

    @Override
    public @Nullable V remove(K key) {
        slot.checkWritable();
        Map<K, V> stored = stored();
        Map<K, V> map = current(stored);
        V removed = map.remove(key);
        slot.write(map.isEmpty() ? null : stored);
        return removed;
    }

    @Override
    public Map<K, V> entries() {
        return Collections.unmodifiableMap(current(stored()));
    }

    @Override
    public void clear() {
        slot.checkWritable();
        slot.write(null);
    }

    private Map<K, V> stored() {
        return slot.read() instanceof Map<?, ?> map ? (Map<K, V>) map : new LinkedHashMap<>(4);
    }

    private Map<K, V> current(Map<K, V> stored) {
        return slot.journal().isOpen() ? slot.journal().draftOf(stored) : stored;
    }
}
