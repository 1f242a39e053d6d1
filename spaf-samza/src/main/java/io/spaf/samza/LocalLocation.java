package io.spaf.samza;

import org.apache.samza.config.Config;
import org.apache.samza.runtime.LocationId;
import org.apache.samza.runtime.LocationIdProvider;
import org.apache.samza.runtime.LocationIdProviderFactory;

/** Tells an embedded container where it is. Samza's default asks DNS, and fails if the host's name does not resolve. */
public final class LocalLocation implements LocationIdProviderFactory {
    @Override
    public LocationIdProvider getLocationIdProvider(Config config) {
        return () -> new LocationId("localhost");
    }
}
