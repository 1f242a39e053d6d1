package io.spaf.clusters.applications;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Collector;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;

/** Reads longs, and its node {@code Inspect} throws at 13. The exception's class is only in the application's jar. */
public final class Failing {
    private Failing() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Topology topology = new Topology()
                .setSource("Numbers", StreamProcessing.createSource(config))
                .addProcessor("Inspect", Failing::inspect)
                .setSink("Out", StreamProcessing.createSink(config));
        StreamProcessing.createContextFactory().createContext(config).run(new Application().withTopology(topology));
    }

    private static void inspect(Object key, Long number, Collector<Object, Long> out) {
        if (number == 13) {
            throw new UnluckyException(number);
        }
        out.collect(key, number);
    }

    private static final class UnluckyException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnluckyException(long number) {
            super(number + " is unlucky");
        }
    }
}
