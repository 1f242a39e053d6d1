package io.spaf.storm;

import io.spaf.api.NodeMetrics;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** A running topology. Storm knows no end of input, so the job ends when its {@link Coordinator} says so. */
final class StormJob implements EngineJob {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

    private final JobBoard board;
    private final Cluster cluster;

    StormJob(JobBoard board, Cluster cluster) {
        this.board = board;
        this.cluster = cluster;
    }

    @Override
    public Outcome await() throws InterruptedException, ExecutionException, IOException {
        Attempts attempts = new Attempts(board);
        try (board;
                cluster) {
            boolean running = true;
            while (running) {
                running = !attempts.awaitEnd(BETWEEN_LOOKS) && cluster.isRunning();
            }
            board.refresh();
            if (board.failure().isDone()) {
                throw new ExecutionException(board.failure().get());
            }
            return attempts.outcome().orElse(Outcome.STOPPED);
        }
    }

    @Override
    public void requestStop() {
        board.requestStop();
    }

    @Override
    public Map<String, NodeMetrics> metrics() {
        return board.metrics();
    }
}
