package io.spaf.spi;

import java.io.IOException;
import java.util.List;

/**
 * A sink that can keep what it writes from its readers until a checkpoint covers it, which {@code context.guarantee =
 * exactly-once} needs. Under any other guarantee it is used as a plain sink.
 */
public interface TransactionalSink extends SinkConnector {
    /** Checks that the destination allows transactions. Called where the job is submitted, after {@link #prepare}. */
    void checkTransactions(ConnectorContext context) throws IOException;

    /**
     * Settles what earlier writers left open, and then opens a writer. What they had sealed for the checkpoint is
     * committed, and the rest is aborted. The node's other instances do the same meanwhile.
     *
     * @param checkpoint the number of the checkpoint that the job goes on from, or 0 if there is none
     * @param receipts this instance's share of those that the checkpoint holds. Each goes to one instance, which need
     *     not be the one that made it
     * @throws IOException also if a sealed transaction can no longer be committed, since its records are then lost
     */
    TransactionalWriter openWriter(ConnectorContext context, long checkpoint, List<String> receipts) throws IOException;
}
