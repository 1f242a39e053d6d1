package io.spaf.runtime.job;

import io.spaf.api.NodeMetrics;
import java.util.Map;

/** A job that an {@link Engine} has started. */
public interface EngineJob {
    /**
     * Blocks until the job has ended, every instance is closed and an embedded engine is shut down. It is called once,
     * on a thread of its own. What it throws may wrap a node's {@link io.spaf.api.JobFailedException} to any depth.
     */
    Outcome await() throws Exception;

    /** Asks the job to stop reading, flush and commit, and returns at once. It may come at any time, and again. */
    void requestStop();

    /** The counts so far. Any thread may ask, also after the end. Nodes may be missing. */
    Map<String, NodeMetrics> metrics();

    /** How a job ended, if not by an error. */
    enum Outcome {
        /** All input was read and committed. */
        FINISHED,
        /** It was stopped, and the next start resumes it. */
        STOPPED,
        /** It runs on in a cluster, with nobody waiting for it. */
        DETACHED
    }
}
