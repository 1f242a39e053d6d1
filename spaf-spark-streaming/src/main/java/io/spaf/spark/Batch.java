package io.spaf.spark;

import java.io.Serializable;

/**
 * What every instance is to do in one micro-batch, in the order of the components.
 *
 * @param number from 0, which opens the instances
 * @param commit whether the batch before flushed, and so all that the sources had read by then is safe
 * @param quota how much each source reads
 * @param sleepers how many sources may keep the batch open together while none of them has read anything; 0 for none
 */
record Batch(long number, boolean commit, Quota quota, int sleepers, boolean flush, boolean close)
        implements Serializable {
    /**
     * Where a source stops reading.
     *
     * @param records how many it may read, if they go on to another stage
     * @param nanos how long it may read
     * @param patienceNanos how long it may go on when it has nothing to read
     */
    record Quota(int records, long nanos, long patienceNanos) implements Serializable {
        static final Quota NONE = new Quota(0, 0, 0);
    }
}
