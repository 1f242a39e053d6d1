package io.spaf.clusters.applications;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;

/** Copies lines across an exchange, with no state. It takes the same settings for a held line as {@link WindowedCount}. */
public final class Relay {
    private Relay() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Topology topology = new Topology()
                .setSource("Lines", StreamProcessing.<String, String>createSource(config))
                .addProcessor("Hold", Hold.from(config))
                .setSink("Out", StreamProcessing.<String, String>createSink(config))
                .rebalance("Lines", "Hold");
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }
}
