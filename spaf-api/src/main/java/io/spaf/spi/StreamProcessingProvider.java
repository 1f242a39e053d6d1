package io.spaf.spi;

import com.typesafe.config.Config;
import io.spaf.api.Context;

/** Runs topologies on one engine. List it in {@code META-INF/services/io.spaf.spi.StreamProcessingProvider}. */
public interface StreamProcessingProvider {
    /** The value of {@code context.engine} that picks this provider, and the name of its block in {@code context}. */
    String engine();

    /** Checks the settings. Starts nothing. */
    Context createContext(Config config);
}
