package io.spaf.clusters.spark;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Job;
import io.spaf.api.StreamProcessing;
import io.spaf.clusters.applications.WindowedCount;

/** A {@link WindowedCount} that ends by printing what its job's handle has counted. */
public final class ReportedCount {
    private ReportedCount() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Job job = StreamProcessing.createContextFactory()
                .createContext(config)
                .start(new Application().withTopology(WindowedCount.topology(config)));
        job.await();
        job.metrics().forEach((node, counts) -> System.out.println(node + " emitted " + counts.recordsOut() + "."));
    }
}
