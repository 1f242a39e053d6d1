package io.spaf.runtime.state;

import io.spaf.api.State.MapState;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A slot as a map. */
@SuppressWarnings("unchecked") // A slot holds what its own handle put there.
record Entries<K, V>(Slot slot) implements MapState<K, V> {
    @Override
    public @Nullable V get(K key) {
        return lend(map(), key);
    }

    @Override
    public void put(K key, V value) {
        Map<K, V> map = toChange(key);
        map.put(key, value);
        slot.write(map);
    }

    @Override
    public @Nullable V remove(K key) {
        V removed = get(key);
        Map<K, V> map = toChange(key);
        map.remove(key);
        slot.write(map.isEmpty() ? null : map);
        return removed;
    }

    @Override
    public Map<K, V> entries() {
        Map<K, V> map = map();
        return Collections.unmodifiableMap(slot.journal().isOpen() ? lending(map) : map);
    }

    @Override
    public void clear() {
        slot.checkWritable();
        slot.write(null);
    }

    private Map<K, V> map() {
        return slot.read() instanceof Map<?, ?> map ? (Map<K, V>) map : new LinkedHashMap<>(4);
    }

    private Map<K, V> toChange(K key) {
        slot.checkWritable();
        Map<K, V> map = map();
        if (slot.journal().isOpen()) {
            V before = map.get(key);
            slot.journal().onRollBack(map.containsKey(key) ? () -> map.put(key, before) : () -> map.remove(key));
        }
        return map;
    }

    private @Nullable V lend(Map<K, V> map, K key) {
        V value = map.get(key);
        if (slot.journal().isOpen()) {
            slot.journal().lend(value, spare -> map.put(key, spare));
        }
        return value;
    }

    /** A view that has only those values copied which the processor gets to see. */
    private Map<K, V> lending(Map<K, V> map) {
        return new AbstractMap<>() {
            @Override
            public Set<Entry<K, V>> entrySet() {
                map.keySet().forEach(key -> lend(map, key));
                return map.entrySet();
            }

            @Override
            public @Nullable V get(Object key) {
                return lend(map, (K) key);
            }

            @Override
            public Set<K> keySet() {
                return map.keySet();
            }

            @Override
            public boolean containsKey(Object key) {
                return map.containsKey(key);
            }

            @Override
            public int size() {
                return map.size();
            }
        };
    }
}
