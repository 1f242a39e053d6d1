package io.spaf.flink;

import com.typesafe.config.Config;
import io.spaf.api.Context;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.EngineContext;
import io.spaf.spi.StreamProcessingProvider;

/** Runs topologies on Apache Flink, embedded or under {@code flink run}. */
public final class FlinkProvider implements StreamProcessingProvider {
    @Override
    public String engine() {
        return "flink";
    }

    @Override
    public Context createContext(Config config) {
        ContextSettings settings = new ContextSettings(config, engine(), "web-ui", "web-ui-port", "state-backend");
        return new EngineContext(settings, new FlinkEngine(settings));
    }
}
