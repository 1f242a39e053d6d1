package io.spaf.cli.launch;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.time.Duration;

/** A tiny job, run once after a build. The JVM archives the classes that it loads, and later jobs start sooner. */
public final class WarmUp {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private WarmUp() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load(ConfigFactory.parseString("""
                application.name = warm-up
                source { type = sequence, count = 10 }
                sink { type = discard }
                """));
        Topology topology = new Topology()
                .setSource("Numbers", StreamProcessing.createSource(config))
                .addProcessor("Spell", (Object key, Long n, Collector<Object, String> out) -> out.collect(key, "#" + n))
                .setSink("Nowhere", StreamProcessing.createSink(config))
                .rebalance("Numbers", "Spell");
        StreamProcessing.createContextFactory()
                .createContext(config)
                .start(new Application().withTopology(topology))
                .await(PATIENCE);
        System.exit(0);
    }
}
