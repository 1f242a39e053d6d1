package io.spaf.storm;

import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.runtime.job.RunLease;
import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.thrift.TException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The cluster that {@code storm jar} has named. The topology runs on whether or not this client, or Nimbus, is up. */
final class RemoteCluster implements Cluster {
    private static final Logger LOG = LoggerFactory.getLogger(Job.class);
    private static final Duration END_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    private final RemoteTopology topology;
    private final JobBoard board;
    private final RunLease lease;

    private RemoteCluster(RemoteTopology topology, JobBoard board, RunLease lease) {
        this.topology = topology;
        this.board = board;
        this.lease = lease;
    }

    static RemoteCluster run(
            String name, Map<String, Object> settings, StormTopology topology, JobBoard board, RunLease lease)
            throws TException {
        StormSubmitter.submitTopology(name, settings, topology);
        LOG.info("Submitted. To stop it: storm kill {}", name);
        // One that has gone already has no id.
        RemoteTopology submitted =
                RemoteTopology.named(settings, name).orElseGet(() -> new RemoteTopology(settings, name, name));
        return new RemoteCluster(submitted, board, lease);
    }

    /** Spouts that have never run, or are deactivated, would not hear a stop. */
    @Override
    public boolean isRunning() {
        try {
            Optional<TopologyInfo> info = topology.info();
            if (info.isEmpty()) {
                return false;
            }
            boolean begun = new Attempts(board).latest() > 0;
            reportMissingFolder(info.get());
            return !board.stopRequested() || (begun && !info.get().get_status().equals("INACTIVE"));
        } catch (TException e) {
            LOG.debug("Nimbus does not answer", e);
            return true;
        }
    }

    /** Waits for the workers to go, so that the next start is not refused. */
    @Override
    public void close() throws IOException {
        long start = System.nanoTime();
        try {
            while (isListed() && System.nanoTime() - start < END_TIMEOUT.toNanos()) {
                topology.tryToKill();
                Thread.sleep(BETWEEN_LOOKS.toMillis());
            }
            if (!lease.awaitRelease(END_TIMEOUT)) {
                LOG.warn("The job has ended, but Storm has not shut all of its workers down yet");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private boolean isListed() {
        try {
            return topology.info().isPresent();
        } catch (TException e) {
            return true;
        }
    }

    private void reportMissingFolder(TopologyInfo info) {
        info.get_errors().values().stream()
                .flatMap(List::stream)
                .flatMap(error -> error.get_error().lines())
                .filter(line -> line.contains(Guard.NO_FOLDER))
                .findFirst()
                .ifPresent(line ->
                        board.fail(new JobFailedException(line.substring(line.indexOf(Guard.NO_FOLDER)), null)));
    }
}
