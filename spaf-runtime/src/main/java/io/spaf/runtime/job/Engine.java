package io.spaf.runtime.job;

import io.spaf.runtime.plan.Plan;

/** The part of starting a job that differs between engines. */
public interface Engine {
    /** Whether jobs run inside this JVM. */
    boolean isLocal();

    /**
     * Whether several processes each start the application and run a share of one job. They hold its checkpoint folder
     * together, and start one at a time. A stop, or a signal, takes only its own process out of the job.
     */
    default boolean runsAsPeers() {
        return false;
    }

    /** Whether this JVM runs a part of the job, which Ctrl-C or SIGTERM should stop cleanly. */
    default boolean needsThisJvm() {
        return isLocal() || runsAsPeers();
    }

    /** The parallelism of nodes for which neither the topology nor {@code context.parallelism} gives one. */
    default int defaultParallelism() {
        return 1;
    }

    /** Whether it gives stages their ticks and a place for their state. If not, a plan that needs those is refused. */
    default boolean runsStatefulStages() {
        return false;
    }

    /** Whether saved state can move between instances. If not, a restart at another parallelism is refused. */
    default boolean rescalesState() {
        return false;
    }

    /** Whether it commits a {@link io.spaf.spi.TransactionalSink} with its checkpoints. If not, exactly-once is refused. */
    default boolean runsTransactions() {
        return false;
    }

    /**
     * Refuses what this engine cannot do with its settings, before anything is touched.
     *
     * @throws io.spaf.api.ConfigurationException naming the setting that would allow it
     */
    default void check(Plan plan) {}

    /**
     * Refuses an application that the cluster is running already, before its checkpoint folder is touched. A
     * {@link RunLease} does that only while workers are up.
     *
     * @throws io.spaf.api.ConfigurationException saying how to stop the one that runs
     */
    default void checkNotRunning(String application) {}

    /** Builds the engine's job and starts it. If that fails, it leaves nothing running. */
    EngineJob submit(Submission submission) throws Exception;
}
