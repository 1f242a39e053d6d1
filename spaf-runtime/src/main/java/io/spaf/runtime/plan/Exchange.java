package io.spaf.runtime.plan;

import io.spaf.api.Edge;
import java.io.Serializable;

/**
 * An edge between two stages. The runtime encodes, batches and addresses its records; the engine only carries each
 * packet to the instance that it is addressed to, in the order sent.
 *
 * @param id unique within the whole plan
 * @param senders the parallelism of the stage {@code fromStage}
 * @param receivers the parallelism of the stage at the other end
 */
public record Exchange(int id, Edge edge, int fromStage, int senders, int receivers) implements Serializable {}
