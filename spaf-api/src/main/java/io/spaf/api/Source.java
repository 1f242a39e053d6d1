package io.spaf.api;

import io.spaf.spi.SourceConnector;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Describes where records come from. Made by {@link StreamProcessing#createSource}; it opens nothing.
 *
 * @param type the connector type, such as {@code kafka}
 * @param block the path of its block in the configuration
 * @param parallelism the number of readers, or {@link Node#DEFAULT_PARALLELISM}
 * @param idleTimeout how long a split may be quiet before it stops holding event time back; null for ever
 */
@SuppressWarnings("UnusedTypeParameter") // They say what the source emits.
public record Source<K extends @Nullable Object, V extends @Nullable Object>(
        String type,
        String block,
        int parallelism,
        @Nullable Duration idleTimeout,
        SourceConnector connector) implements Serializable {

    /** Leaves out the connector, which may hold secrets. */
    @Override
    public String toString() {
        return type + " source";
    }
}
