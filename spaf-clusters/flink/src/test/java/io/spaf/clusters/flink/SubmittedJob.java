package io.spaf.clusters.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.clusters.ClusterJob;
import io.spaf.conformance.broker.ChildProcess;
import io.spaf.conformance.provider.Rig;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A {@code flink run} and its job, which may outlive it. */
record SubmittedJob(FlinkCluster cluster, ChildProcess client) implements ClusterJob {
    private static final Pattern ID = Pattern.compile("submitted with JobID (\\w{32})");

    Optional<String> id() {
        return ID.matcher(output()).results().map(found -> found.group(1)).findFirst();
    }

    /** The job's place in the REST API. */
    String page() {
        return "/jobs/" + id().orElseThrow();
    }

    @Override
    public boolean running() {
        return client.process().isAlive()
                || (id().isPresent()
                        && !Set.of("FINISHED", "FAILED", "CANCELED").contains(state()));
    }

    @Override
    public boolean succeeded() {
        return !running() && client.process().exitValue() == 0 && state().equals("FINISHED");
    }

    @Override
    public String output() {
        return client.output();
    }

    /** Flink refuses to stop a job that is restarting. */
    @Override
    public void close() {
        await("the submission", () -> id().isPresent() || !client.process().isAlive());
        if (running() && id().isPresent()) {
            await("a state to stop in", () -> !running() || state().equals("RUNNING"));
            ChildProcess stop = cluster.stop(id().orElseThrow());
            Rig.await().until(() -> !stop.process().isAlive());
            assertThat(stop.output()).contains("Savepoint completed");
            awaitEnd();
        }
    }

    private String state() {
        try {
            return cluster.json(page()).getString("state");
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("The job manager does not answer", e);
        }
    }
}
