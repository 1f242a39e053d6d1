package io.spaf.samza;

import io.spaf.runtime.job.ContextSettings;
import io.spaf.spi.Settings;
import java.util.Optional;

/**
 * What a job of several processes needs.
 *
 * @param zookeeper servers, and perhaps the path of a node under which to work
 * @param minProcesses how many must have started before the first record is read
 */
record ClusterSettings(String zookeeper, int minProcesses) {
    /** Empty if the job is embedded. */
    static Optional<ClusterSettings> read(ContextSettings context) {
        Settings block = context.engineBlock();
        int minProcesses = block.positiveInt("min-processes", 1);
        if (context.local().orElse(!block.has("zookeeper") && minProcesses == 1)) {
            return Optional.empty();
        }
        if (!block.has("zookeeper")) {
            String how = "Set context.samza.zookeeper, through which the processes of a job find each other.";
            throw context.local().isPresent() ? context.noCluster(how) : block.invalid("min-processes", how);
        }
        String zookeeper = String.join(",", block.strings("zookeeper"));
        if (!zookeeper.matches("[^@\\s,/]+:\\d{1,5}(,[^@\\s,/]+:\\d{1,5})*(/[^@\\s,]+)?")) {
            throw block.invalid("zookeeper", "must list servers as host:port, and may end in a /path.");
        }
        if (!block.has("kafka")) {
            throw block.invalid(
                    "kafka",
                    "is not set, and Kafka must carry the records between processes. Set"
                            + " context.samza.kafka.bootstrap-servers.");
        }
        context.requireSharedCheckpoints();
        return Optional.of(new ClusterSettings(zookeeper, minProcesses));
    }
}
