package io.spaf.spark;

import io.spaf.runtime.standalone.JobBoard;
import java.io.Serializable;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Names a set of instances that opened together at the last checkpoint, and have run every batch since.
 *
 * @param number higher than that of any earlier generation, of whatever job
 */
record Generation(long number, String boardId) implements Serializable {
    private static final AtomicLong LAST = new AtomicLong();

    static Generation next(JobBoard board) {
        return new Generation(LAST.incrementAndGet(), board.id());
    }

    /** Empty on a cluster. */
    Optional<JobBoard> board() {
        return JobBoard.find(boardId);
    }
}
