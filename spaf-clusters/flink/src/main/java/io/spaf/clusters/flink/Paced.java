package io.spaf.clusters.flink;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Job;
import io.spaf.api.NodeMetrics;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.time.Duration;

/**
 * Copies records across an exchange, taking {@code application.millis} for each. It stops itself once its handle shows
 * {@code application.stop-after} of them, and prints how many there were in the end.
 */
public final class Paced {
    private Paced() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        long millis = config.getLong("application.millis");
        Topology topology = new Topology()
                .setSource("In", StreamProcessing.createSource(config))
                .addProcessor("Work", (key, value, out) -> {
                    if (millis > 0) {
                        Thread.sleep(millis);
                    }
                    out.collect(key, value);
                })
                .rebalance("In", "Work")
                .setSink("Out", StreamProcessing.createSink(config));
        Job job = StreamProcessing.createContextFactory()
                .createContext(config)
                .start(new Application().withTopology(topology));
        while (!job.await(Duration.ofMillis(100))) {
            if (written(job) >= config.getLong("application.stop-after")) {
                job.stop();
            }
        }
        System.out.println("Written: " + written(job));
    }

    private static long written(Job job) {
        return job.metrics().getOrDefault("Out", NodeMetrics.ZERO).recordsIn();
    }
}
