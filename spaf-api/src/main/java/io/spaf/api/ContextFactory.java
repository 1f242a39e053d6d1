package io.spaf.api;

import com.typesafe.config.Config;

/** Chooses an engine from those on the classpath. */
@FunctionalInterface
public interface ContextFactory {
    /**
     * Reads the block {@code context}.
     *
     * @throws ConfigurationException if a setting is wrong, or the classpath does not give exactly one engine
     */
    Context createContext(Config config);
}
