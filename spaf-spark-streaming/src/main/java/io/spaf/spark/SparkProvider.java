package io.spaf.spark;

import com.typesafe.config.Config;
import io.spaf.api.Context;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.EngineContext;
import io.spaf.spi.Settings;
import io.spaf.spi.StreamProcessingProvider;

/** Runs topologies on Apache Spark, embedded or under {@code spark-submit}. */
public final class SparkProvider implements StreamProcessingProvider {
    @Override
    public String engine() {
        return "spark";
    }

    @Override
    public Context createContext(Config config) {
        ContextSettings settings =
                new ContextSettings(config, engine(), "master", "batch-duration-seconds", "web-ui", "web-ui-port");
        SparkSettings.checkFolderOfRemoteDriver(Settings.of(config).block("context.checkpoint"));
        return new EngineContext(settings, new SparkEngine(new SparkSettings(settings)));
    }
}
