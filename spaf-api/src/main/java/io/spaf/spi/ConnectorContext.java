package io.spaf.spi;

import java.io.Serializable;
import java.time.Duration;

/**
 * Tells a connector where it runs.
 *
 * @param runId letters and digits that stay the same over restarts, and change once a bounded job has finished
 * @param instance which reader or writer of the node this is, from 0; 0 for calls that are made once for the node
 * @param checkpointInterval about how often writers are flushed and readers are asked to commit
 */
public record ConnectorContext(
        String application, String runId, String node, int instance, int parallelism, Duration checkpointInterval)
        implements Serializable {}
