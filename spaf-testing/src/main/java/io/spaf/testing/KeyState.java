package io.spaf.testing;

import io.spaf.api.State;
import io.spaf.runtime.exchange.Buckets;
import io.spaf.runtime.exchange.Copier;
import io.spaf.runtime.exchange.Keys;
import io.spaf.runtime.state.Handles;
import io.spaf.runtime.state.KeyedState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the state of one key, by the names that its processor uses. Each call gives a copy of what is there now. */
public final class KeyState {
    private final Supplier<List<KeyedState>> instances;
    private final @Nullable Object key;

    KeyState(Supplier<List<KeyedState>> instances, @Nullable Object key) {
        this.instances = instances;
        this.key = key;
    }

    public <T> Optional<T> value(String name) {
        return read(state -> Optional.ofNullable(state.<T>value(name).get()));
    }

    public <T> List<T> list(String name) {
        return read(state -> new ArrayList<>(state.<T>list(name).get()));
    }

    public <K, V> Map<K, V> map(String name) {
        return read(state -> new LinkedHashMap<>(state.<K, V>map(name).entries()));
    }

    @SuppressWarnings("unchecked") // A copy is of the original's class.
    private <T> T read(Function<State, T> reader) {
        List<KeyedState> all = instances.get();
        KeyedState owner = all.get(Buckets.ownerOf(new Keys().bucketOf(key), all.size()));
        owner.select(key);
        try {
            return (T) Objects.requireNonNull(new Copier().copy(reader.apply(new Handles(owner))));
        } finally {
            owner.release();
        }
    }
}
