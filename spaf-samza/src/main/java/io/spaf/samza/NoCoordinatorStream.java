package io.spaf.samza;

import java.util.Map;
import org.apache.samza.config.Config;
import org.apache.samza.coordinator.metadatastore.CoordinatorStreamStore;
import org.jspecify.annotations.Nullable;

/**
 * Keeps nothing. Samza's coordinator for ZooKeeper insists on a store of this class, and copies the whole configuration
 * into it, in the clear. Nothing that SPAF uses reads that copy.
 */
final class NoCoordinatorStream extends CoordinatorStreamStore {
    NoCoordinatorStream(Config config) {
        super(config, null, null, null);
    }

    @Override
    public void init() {}

    @Override
    public byte @Nullable [] get(String key) {
        return null;
    }

    @Override
    public void put(String key, byte[] value) {}

    @Override
    public Map<String, byte[]> all() {
        return Map.of();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
