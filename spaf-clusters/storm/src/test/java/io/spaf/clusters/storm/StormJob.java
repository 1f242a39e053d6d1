package io.spaf.clusters.storm;

import io.spaf.clusters.AttachedJob;
import io.spaf.clusters.ClusterJob;
import java.util.Optional;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;

/** A topology and the client that submitted it. Either may outlive the other. */
record StormJob(String name, AttachedJob client) implements ClusterJob {
    @Override
    public boolean running() {
        return client.running() || id().isPresent();
    }

    @Override
    public boolean succeeded() {
        return !running() && client.succeeded();
    }

    @Override
    public String output() {
        return client.output();
    }

    @Override
    public void close() {
        try {
            kill(0);
            awaitEnd();
        } finally {
            client.close();
        }
    }

    Optional<String> id() {
        return StormCluster.ask(nimbus -> nimbus.getTopologySummaries()).stream()
                .filter(topology -> topology.get_name().equals(name))
                .map(TopologySummary::get_id)
                .findAny();
    }

    /** What {@code storm kill NAME -w SECONDS} asks of Nimbus. Says whether there was such a topology. */
    boolean kill(int seconds) {
        KillOptions options = new KillOptions();
        options.set_wait_secs(seconds);
        return StormCluster.ask(nimbus -> {
            try {
                nimbus.killTopologyWithOpts(name, options);
                return true;
            } catch (NotAliveException e) {
                return false;
            }
        });
    }
}
