package io.spaf.spark;

import io.spaf.spark.Batch.Quota;
import io.spaf.spark.Report.End;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** The backpressure: sizes each batch from the one before, so that the later stages need about one batch duration. */
final class Pace {
    /** Small, since nothing is known yet of how slow the later stages are. */
    private static final int FIRST_RECORDS = 64;

    private static final int MAX_GROWTH = 16;
    private static final long MIN_PATIENCE_NANOS = Duration.ofMillis(20).toNanos();

    private final long batchNanos;
    private final int turns;
    private int records = FIRST_RECORDS;
    private long patienceNanos = MIN_PATIENCE_NANOS;

    /** @param turns how many sources must read one after another, for want of cores */
    Pace(Duration batch, int turns) {
        batchNanos = batch.toNanos();
        this.turns = turns;
    }

    Quota quota() {
        return new Quota(records, batchNanos / turns, patienceNanos);
    }

    void adapt(List<Report> reports) {
        long read = reports.stream().mapToLong(Report::records).max().orElse(0);
        long needed = nanosAfterSources(reports);
        List<Report> full =
                reports.stream().filter(report -> report.end() == End.FULL).toList();
        if (read > 0 && (needed > batchNanos || !full.isEmpty())) {
            records = Math.max(1, (int) (read * Math.min(MAX_GROWTH, (double) batchNanos / needed)));
        }
        // A quiet source must not hold up the batch for long while another has a backlog.
        long wanted = full.stream().mapToLong(Report::nanos).min().orElse(2 * patienceNanos);
        // Sources that keep up leave the later stages their share of the batch, as no record is read meanwhile.
        long spare = (batchNanos - needed) / turns;
        patienceNanos = Math.min(batchNanos / turns, Math.max(MIN_PATIENCE_NANOS, Math.min(spare, wanted)));
    }

    /** Each stage takes as long as its slowest instance. */
    private static long nanosAfterSources(List<Report> reports) {
        return reports.stream()
                .filter(report -> report.end() == End.RECEIVED)
                .collect(Collectors.toMap(Report::stage, Report::nanos, Math::max))
                .values()
                .stream()
                .reduce(0L, Long::sum);
    }
}
