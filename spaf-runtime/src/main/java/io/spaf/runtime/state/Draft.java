package io.spaf.runtime.state;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored map as one attempt sees it. The changes stay here until it has passed, since a removed entry could not be put
 * back in its old place. Only the values that the processor gets to see are lent.
 */
@SuppressWarnings({"unchecked", "NullAway"}) // Users' keys and values may be null, and their types are erased.
final class Draft<K, V> extends AbstractMap<K, V> {
    private final Map<K, V> stored;
    private final Journal journal;
    private final Set<K> removed = new HashSet<>();
    private final Map<K, V> replaced = new HashMap<>(4);
    private final Map<K, V> added = new LinkedHashMap<>(4);

    Draft(Map<K, V> stored, Journal journal) {
        this.stored = stored;
        this.journal = journal;
    }

    void apply() {
        removed.forEach(stored::remove);
        stored.putAll(replaced);
        stored.putAll(added);
        removed.clear();
        replaced.clear();
        added.clear();
    }

    @Override
    public @Nullable V get(Object key) {
        if (!keepsItsPlace(key)) {
            return added.get(key);
        }
        if (replaced.containsKey(key)) {
            return replaced.get(key);
        }
        V value = stored.get(key);
        journal.lend(value, spare -> stored.put((K) key, spare));
        return value;
    }

    /** Returns null whatever was there, so that nothing need be lent. */
    @Override
    public @Nullable V put(K key, V value) {
        (keepsItsPlace(key) ? replaced : added).put(key, value);
        return null;
    }

    @Override
    public @Nullable V remove(Object key) {
        V value = get(key);
        if (keepsItsPlace(key)) {
            removed.add((K) key);
        }
        replaced.remove(key);
        added.remove(key);
        return value;
    }

    @Override
    public boolean containsKey(Object key) {
        return keepsItsPlace(key) || added.containsKey(key);
    }

    @Override
    public int size() {
        return stored.size() - removed.size() + added.size();
    }

    @Override
    public Set<K> keySet() {
        return new View<>(key -> key) {
            @Override
            public boolean contains(Object key) {
                return containsKey(key);
            }
        };
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new View<>(key -> new SimpleImmutableEntry<>(key, get(key)));
    }

    private boolean keepsItsPlace(Object key) {
        return stored.containsKey(key) && !removed.contains(key);
    }

    private class View<T> extends AbstractSet<T> {
        private final Function<K, T> ofKey;

        View(Function<K, T> ofKey) {
            this.ofKey = ofKey;
        }

        @Override
        public Iterator<T> iterator() {
            return Stream.concat(
                            stored.keySet().stream().filter(key -> !removed.contains(key)), added.keySet().stream())
                    .map(ofKey)
                    .iterator();
        }

        @Override
        public int size() {
            return Draft.this.size();
        }
    }
}
