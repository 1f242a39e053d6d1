package io.spaf.storm;

import io.spaf.api.ConfigurationException;
import io.spaf.api.JobFailedException;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * How an embedded job keeps its state. Tasks find it as they find the job's board, so Redis's password never enters the
 * topology, which Storm writes to disk.
 *
 * @param ledger present if state is kept in Redis
 * @param finishLine present if state is kept in memory only
 */
record JobState(
        String board, @Nullable Ledger ledger, @Nullable FinishLine finishLine) implements AutoCloseable {
    private static final Map<String, JobState> OPEN = new ConcurrentHashMap<>();

    static JobState open(String board, Submission submission, @Nullable RedisSettings redis) throws IOException {
        Plan plan = submission.plan();
        boolean saved = RedisState.usedBy(submission.folder());
        if (saved && redis == null) {
            throw new ConfigurationException("The run keeps its state in Redis, but context.storm.redis is not set."
                    + " Set it again, or delete the checkpoint folder to start a new run.");
        }
        boolean stateful = saved || plan.stages().stream().anyMatch(Stage::hasState);
        JobState state = new JobState(
                board,
                redis != null && stateful ? new Ledger(submission, redis) : null,
                redis == null && !plan.keyedStages().isEmpty() ? new FinishLine(PlanTranslator.spouts(plan)) : null);
        OPEN.put(board, state);
        return state;
    }

    static JobState find(String board) {
        return Objects.requireNonNull(OPEN.get(board));
    }

    /** A replay alone would find watermarks past the lost records, so a job with state has to start again. */
    void checkReplay() {
        if (ledger != null || finishLine != null) {
            throw new JobFailedException(
                    "Storm has lost a tuple. Start the job again, which takes its state back to the last commit too.",
                    null);
        }
    }

    void runFinished() throws IOException {
        if (ledger != null) {
            ledger.delete();
        }
    }

    @Override
    public void close() {
        OPEN.remove(board);
    }
}
