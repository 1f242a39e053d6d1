package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Job;
import io.spaf.api.StreamProcessing;
import io.spaf.conformance.provider.Relay;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.time.Duration;

/** A relay at full speed, which prints the bytes that are live on its heap once a second. */
public final class WeighedRelay {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private WeighedRelay() {}

    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        Job job = StreamProcessing.createContextFactory()
                .createContext(config)
                .start(new Application()
                        .withTopology(Relay.copy(config, (key, value, out) -> out.collect(key, value))));
        while (!job.await(INTERVAL)) {
            System.gc();
            System.out.println(ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum());
        }
    }
}
