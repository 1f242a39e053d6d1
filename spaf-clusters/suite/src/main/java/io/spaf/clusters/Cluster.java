package io.spaf.clusters;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.nio.file.Path;

/** A running cluster on this machine, which spreads a job of parallelism 2 over two worker processes. */
public interface Cluster extends AutoCloseable {
    /** Settings that every job gets, such as {@code context.ENGINE}. They go on top of the suite's own. */
    default Config settings() {
        return ConfigFactory.empty();
    }

    /**
     * Submits by the engine's own command, and returns without waiting for the job.
     *
     * @param config what the application's {@code ConfigFactory.load()} must see. The file's folder is this
     *     submission's own, for logs and the like
     */
    ClusterJob submit(Path jar, String mainClass, Path config) throws IOException;

    /** Called once a worker process has been killed. Starts another, unless the engine does so by itself. */
    default void replaceWorker(long killedPid) throws IOException {}

    /** Ends every process of the cluster. */
    @Override
    void close();
}
