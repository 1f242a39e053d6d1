package io.spaf.samza;

import com.typesafe.config.Config;
import io.spaf.api.Context;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.EngineContext;
import io.spaf.spi.StreamProcessingProvider;

/** Runs topologies on Apache Samza, embedded in this JVM. */
public final class SamzaProvider implements StreamProcessingProvider {
    @Override
    public String engine() {
        return "samza";
    }

    @Override
    public Context createContext(Config config) {
        ContextSettings settings = new ContextSettings(config, engine(), "changelog");
        return new EngineContext(settings, new SamzaEngine(settings));
    }
}
