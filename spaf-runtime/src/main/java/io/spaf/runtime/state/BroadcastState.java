package io.spaf.runtime.state;

import io.spaf.api.State.MapState;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The named maps that every instance of a node builds alike from a broadcast. */
public final class BroadcastState {
    private final Map<String, Object> maps = new HashMap<>();
    private final Journal journal;

    public BroadcastState(Journal journal) {
        this.journal = journal;
    }

    /** @param writable whether a broadcast record is in hand. A change at any other time would reach one instance alone */
    public <K, V> MapState<K, V> map(String name, BooleanSupplier writable) {
        return new Entries<>(new Slot() {
            @Override
            public @Nullable Object read() {
                return maps.get(name);
            }

            @Override
            public void write(@Nullable Object value) {
                if (journal.isOpen()) {
                    Object before = read();
                    journal.onRollBack(() -> write(before));
                }
                maps.compute(name, (unused, old) -> value);
            }

            @Override
            public Journal journal() {
                return journal.isOpen() && writable.getAsBoolean() ? journal : Journal.CLOSED;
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
