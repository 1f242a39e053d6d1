package io.spaf.runtime.plan;

import io.spaf.api.Edge;
import io.spaf.api.flow.Operation.Aggregation;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An edge between two stages. The runtime encodes, batches and addresses its records; the engine only carries each
 * packet to the instance that it is addressed to, in the order sent.
 *
 * @param id unique within the whole plan
 * @param senders the parallelism of the stage {@code fromStage}
 * @param receivers the parallelism of the stage at the other end
 * @param timed whether it also carries watermarks
 * @param bounded whether all the sources that feed the node at its end are
 * @param combined the aggregation at its end, if senders begin it
 */
public record Exchange(
        int id,
        Edge edge,
        int fromStage,
        int senders,
        int receivers,
        boolean timed,
        boolean bounded,
        @Nullable Aggregation<?, ?, ?> combined)
        implements Serializable {}
