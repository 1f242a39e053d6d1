package io.spaf.storm;

import com.typesafe.config.Config;
import io.spaf.api.Context;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.EngineContext;
import io.spaf.spi.StreamProcessingProvider;

/** Runs topologies on Apache Storm. */
public final class StormProvider implements StreamProcessingProvider {
    @Override
    public String engine() {
        return "storm";
    }

    @Override
    public Context createContext(Config config) {
        ContextSettings settings = new ContextSettings(config, engine(), "debug", "redis", "workers");
        return new EngineContext(settings, new StormEngine(settings));
    }
}
