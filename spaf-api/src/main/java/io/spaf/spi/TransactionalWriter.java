package io.spaf.spi;

import java.io.IOException;

/**
 * Writes in two phases: records are sealed while a checkpoint is taken, and committed once it is complete. Checkpoint
 * numbers only grow. Closing drops what is not sealed, and leaves what is sealed for the next start to settle.
 */
public interface TransactionalWriter extends SinkWriter {
    /**
     * Flushes, and sets aside all that was written since the last call, such that another process could commit it.
     *
     * @return a receipt for all that is sealed and not yet committed, to be kept in the checkpoint
     */
    String seal(long checkpoint) throws IOException;

    /** Shows readers all that was sealed for this checkpoint and earlier ones. */
    void commit(long checkpoint) throws IOException;
}
