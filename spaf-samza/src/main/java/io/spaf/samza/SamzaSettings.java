package io.spaf.samza;

import io.spaf.runtime.stage.Run;
import io.spaf.spi.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.samza.config.Config;
import org.apache.samza.config.MapConfig;
import org.apache.samza.container.grouper.stream.GroupBySystemStreamPartitionFactory;
import org.apache.samza.container.grouper.task.SingleContainerGrouperFactory;
import org.apache.samza.standalone.PassthroughCoordinationUtilsFactory;
import org.apache.samza.standalone.PassthroughJobCoordinatorFactory;

/** Reads {@code context.samza}, and makes Samza's configuration from it. The user's {@code properties} go on top. */
final class SamzaSettings {
    static final String ONE_PROCESS = "SPAF runs a Samza job in one process: more would need ZooKeeper, and Kafka to"
            + " carry records between them, which it does not support.";

    private static final Map<String, String> ONE_CONTAINER = Map.of(
            "job.coordinator.factory", PassthroughJobCoordinatorFactory.class.getName(),
            "job.coordination.utils.factory", PassthroughCoordinationUtilsFactory.class.getName(),
            "task.name.grouper.factory", SingleContainerGrouperFactory.class.getName(),
            "job.container.count", "1",
            "processor.id", "0");

    /**
     * Samza's own commits would not drain a task first, a quiet source may keep its turn for long, and each instance of
     * a stage must be exactly one task.
     */
    private static final Map<String, String> REQUIRED = Map.of(
            "task.commit.ms", "-1",
            "task.callback.timeout.ms", "-1",
            "job.systemstreampartition.grouper.factory", GroupBySystemStreamPartitionFactory.class.getName(),
            "job.elasticity.factor", "1");

    /** The starts of the keys that say what the tasks read. */
    private static final List<String> RESERVED = List.of(
            "task.inputs",
            "task.broadcast.inputs",
            "systems." + InProcessSystem.NAME + ".",
            "streams." + Streams.PREFIX);

    private static final Map<String, String> DEFAULTS = Map.of(
            // Samza's JMX server listens on every interface.
            "job.jmx.enabled", "false",
            "locationid.provider.factory", LocalLocation.class.getName(),
            "metrics.timer.enabled", "false",
            // A task's thread finds its next message waiting, and does not idle while the run loop fetches one.
            "task.max.concurrency", "4",
            // Polls cost next to nothing here, so the run loop makes one each time round.
            "task.poll.interval.ms", "-1");

    private final Map<String, String> properties;
    private final Optional<ChangelogSettings> changelog;

    SamzaSettings(Settings block) {
        properties = block.properties();
        changelog = block.has("changelog")
                ? Optional.of(new ChangelogSettings(block.block("changelog")))
                : Optional.empty();
        require(block, ONE_CONTAINER, ". " + ONE_PROCESS);
        require(block, REQUIRED, ", as SPAF's tasks and checkpoints rely on that.");
        for (String key : properties.keySet()) {
            if (RESERVED.stream().anyMatch(key::startsWith)) {
                throw block.invalid("properties", key + " cannot be set, as it follows from the topology.");
            }
        }
    }

    Optional<ChangelogSettings> changelog() {
        return changelog;
    }

    Config forEmbedded(Run run) {
        Map<String, String> all = new HashMap<>(DEFAULTS);
        all.put("app.name", run.application());
        all.putAll(ONE_CONTAINER);
        all.putAll(REQUIRED);
        all.putAll(properties);
        return new MapConfig(all);
    }

    /** Refuses a block whose properties change any of some values. */
    static void require(Settings block, Map<String, String> values, String reason) {
        Map<String, String> properties = block.properties();
        values.forEach((key, value) -> {
            if (!properties.getOrDefault(key, value).equals(value)) {
                throw block.invalid("properties", key + " must stay " + value + reason);
            }
        });
    }
}
