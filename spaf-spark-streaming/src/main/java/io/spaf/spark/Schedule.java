package io.spaf.spark;

import io.spaf.spark.Batch.Quota;
import io.spaf.spark.Report.End;
import java.time.Duration;
import java.util.List;

/**
 * Decides what each batch of one set of instances does. A checkpoint takes two batches: every stage flushes at the end
 * of one, and the sources commit at the start of the next, which exists only once the driver has saved the checkpoint.
 */
final class Schedule {
    private final Pace pace;
    private final long intervalNanos;
    private long checkpointDue;
    private long number;
    private boolean flushes;

    /** Whether a checkpoint has yet to cover something read, or a timer to come. If not, the job may fall into a lull. */
    private boolean unflushed = true;

    private int readers;
    private boolean exhausted;

    Schedule(Pace pace, Duration checkpointInterval) {
        this.pace = pace;
        intervalNanos = checkpointInterval.toNanos();
        checkpointDue = System.nanoTime() + intervalNanos;
    }

    /** The batch to run once the one before has succeeded. */
    Batch next(boolean stopping) {
        boolean commit = flushes;
        if (stopping || exhausted) {
            flushes = true;
            return new Batch(number++, commit, Quota.NONE, 0, !commit, commit);
        }
        long late = System.nanoTime() - checkpointDue;
        flushes = late >= 0;
        if (flushes) {
            checkpointDue += late - late % intervalNanos + intervalNanos;
        }
        return new Batch(number++, commit, pace.quota(), unflushed ? 0 : readers, flushes, false);
    }

    void succeeded(List<Report> reports) {
        pace.adapt(reports);
        readers = (int) reports.stream()
                .filter(report -> report.end() != End.RECEIVED && report.end() != End.EXHAUSTED)
                .count();
        exhausted = readers == 0;
        unflushed = reports.stream().anyMatch(Report::awaitsClock)
                || (!flushes && (unflushed || reports.stream().anyMatch(Report::progressed)));
    }

    /** Whether all input has been read. */
    boolean exhausted() {
        return exhausted;
    }
}
