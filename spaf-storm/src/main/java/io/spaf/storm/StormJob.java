package io.spaf.storm;

import io.spaf.api.NodeMetrics;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.standalone.JobBoard;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** A running topology. Storm knows no end of input, so the job ends when every spout has made its last commit. */
final class StormJob implements EngineJob {
    private final int spouts;
    private final JobBoard board;
    private final LocalCluster cluster;

    StormJob(Plan plan, JobBoard board, LocalCluster cluster) {
        this.spouts = plan.stages().stream()
                .filter(stage -> stage.source().isPresent())
                .mapToInt(Stage::parallelism)
                .sum();
        this.board = board;
        this.cluster = cluster;
    }

    @Override
    public Outcome await() throws InterruptedException, ExecutionException {
        try (board;
                cluster) {
            boolean finished = board.awaitReaders(spouts);
            if (board.failure().isDone()) {
                throw new ExecutionException(board.failure().get());
            }
            return finished ? Outcome.FINISHED : Outcome.STOPPED;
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
