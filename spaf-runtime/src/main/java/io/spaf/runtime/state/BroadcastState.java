package io.spaf.runtime.state;

import io.spaf.api.State.MapState;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The named maps that every instance of a node builds alike from a broadcast. */
public final class BroadcastState {
    private final Map<String, Object> maps = new HashMap<>();

    /** @param writable whether a broadcast record is in hand. A change at any other time would reach one instance alone */
    public <K, V> MapState<K, V> map(String name, BooleanSupplier writable) {
        return new Handles.Entries<>(new Slot() {
            @Override
            public @Nullable Object read() {
                return maps.get(name);
            }

            @Override
            public void write(@Nullable Object value) {
                maps.compute(name, (unused, old) -> value);
            }

            @Override
            public void checkWritable() {
                if (!writable.getAsBoolean()) {
                    throw new IllegalStateException("The broadcast state '" + name
                            + "' can be changed only while a broadcast record is in hand.");
                }
            }
        });
    }

    Map<String, Object> contents() {
        return maps;
    }
}
