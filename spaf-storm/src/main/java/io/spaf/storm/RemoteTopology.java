package io.spaf.storm;

import io.spaf.api.ConfigurationException;
import io.spaf.api.Job;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.Config;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A topology on a real cluster, as Nimbus knows it. Each question has a connection of its own, to the present leader. */
final class RemoteTopology {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final Duration BETWEEN_KILLS = Duration.ofSeconds(10);

    private final Map<String, Object> configuration;
    private final String name;
    private final String id;
    private long triedAt = System.nanoTime() - BETWEEN_KILLS.toNanos();

    RemoteTopology(Map<String, Object> configuration, String name, String id) {
        this.configuration = configuration;
        this.name = name;
        this.id = id;
    }

    /** The one that a task belongs to. */
    static RemoteTopology of(Map<String, Object> configuration, TopologyContext context) {
        return new RemoteTopology(
                configuration, String.valueOf(configuration.get(Config.TOPOLOGY_NAME)), context.getStormId());
    }

    /** The one that has that name now, even if it is being killed. */
    static Optional<RemoteTopology> named(Map<String, Object> configuration, String name) {
        try {
            return ask(configuration, nimbus -> nimbus.getTopologySummaryByName(name))
                    .map(summary -> new RemoteTopology(configuration, name, summary.get_id()));
        } catch (TException e) {
            throw new ConfigurationException("Storm's Nimbus cannot be used: " + e.getMessage(), e);
        }
    }

    /** Its status, and the last error of each component. Empty once it has gone. */
    Optional<TopologyInfo> info() throws TException {
        GetInfoOptions options = new GetInfoOptions();
        options.set_num_err_choice(NumErrorsChoice.ONE);
        return ask(configuration, nimbus -> nimbus.getTopologyInfoWithOpts(id, options));
    }

    /** Has it killed at once, unless that was tried a moment ago. A later topology of the same name is left alone. */
    void tryToKill() {
        if (System.nanoTime() - triedAt < BETWEEN_KILLS.toNanos()) {
            return;
        }
        KillOptions options = new KillOptions();
        options.set_wait_secs(0);
        try {
            ask(configuration, nimbus -> {
                if (nimbus.getTopologySummaryByName(name).get_id().equals(id)) {
                    nimbus.killTopologyWithOpts(name, options);
                }
                return name;
            });
        } catch (TException e) {
            LOG.warn(
                    "The job has ended, but its topology is not killed yet: run 'storm kill {}'. {}",
                    name,
                    e.toString());
        }
        triedAt = System.nanoTime();
    }

    private static <T> Optional<T> ask(Map<String, Object> configuration, Question<T> question) throws TException {
        try (NimbusClient client = NimbusClient.Builder.withConf(configuration).build()) {
            return Optional.of(question.putTo(client.getClient()));
        } catch (NotAliveException e) {
            return Optional.empty();
        } catch (RuntimeException e) {
            throw new TException(e.getMessage(), e);
        }
    }

    @FunctionalInterface
    private interface Question<T> {
        T putTo(Nimbus.Iface nimbus) throws TException;
    }
}
