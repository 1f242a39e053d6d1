package io.spaf.storm;

import io.spaf.api.NodeMetrics;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** A running topology. Storm knows no end of input, so the job ends when every spout has made its last commit. */
final class StormJob implements EngineJob {
    private final Plan plan;
    private final JobState state;
    private final JobBoard board;
    private final LocalCluster cluster;

    StormJob(Plan plan, JobBoard board, JobState state, LocalCluster cluster) {
        this.plan = plan;
        this.state = state;
        this.board = board;
        this.cluster = cluster;
    }

    @Override
    public Outcome await() throws InterruptedException, ExecutionException, IOException {
        try (board;
                state;
                cluster) {
            boolean finished = board.awaitReaders(PlanTranslator.spouts(plan));
            if (board.failure().isDone()) {
                throw new ExecutionException(board.failure().get());
            }
            if (finished && plan.bounded()) {
                state.runFinished();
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
