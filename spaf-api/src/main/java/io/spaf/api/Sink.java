package io.spaf.api;

import io.spaf.spi.SinkConnector;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Describes where records go. Made by {@link StreamProcessing#createSink}; it opens nothing.
 *
 * @param type the connector type, such as {@code kafka}
 * @param block the path of its block in the configuration
 * @param parallelism the number of writers, or {@link Node#DEFAULT_PARALLELISM}
 */
@SuppressWarnings("UnusedTypeParameter") // They say what the sink takes.
public record Sink<K extends @Nullable Object, V extends @Nullable Object>(
        String type, String block, int parallelism, SinkConnector connector) implements Serializable {

    /** Leaves out the connector, which may hold secrets. */
    @Override
    public String toString() {
        return type + " sink";
    }
}
