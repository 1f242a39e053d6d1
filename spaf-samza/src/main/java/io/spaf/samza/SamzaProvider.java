package io.spaf.samza;

import com.typesafe.config.Config;
import io.spaf.api.Context;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.EngineContext;
import io.spaf.spi.StreamProcessingProvider;

/** Runs topologies on Apache Samza: embedded in this JVM, or together with other processes through ZooKeeper. */
public final class SamzaProvider implements StreamProcessingProvider {
    @Override
    public String engine() {
        return "samza";
    }

    @Override
    public Context createContext(Config config) {
        ContextSettings settings = new ContextSettings(config, engine(), "kafka", "zookeeper", "min-processes");
        return new EngineContext(settings, new SamzaEngine(settings));
    }
}
