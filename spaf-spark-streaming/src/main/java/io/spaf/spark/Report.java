package io.spaf.spark;

import io.spaf.runtime.stage.NodeCounter;
import java.io.Serializable;
import java.util.List;

/**
 * What one instance tells the driver about one batch.
 *
 * @param progressed whether a source got anywhere
 * @param records how many records a source read for other stages
 * @param nanos how long the instance read or received
 */
record Report(int stage, End end, boolean progressed, long records, long nanos, List<NodeCounter> counters)
        implements Serializable {
    /** Why the instance ended the batch. */
    enum End {
        /** It is no source, and has received all its packets. */
        RECEIVED,
        /** Its bounded source has nothing left. */
        EXHAUSTED,
        /** It has read as many records or sent as many bytes as a batch may hold. */
        FULL,
        /** Its time was up. */
        TIME
    }
}
