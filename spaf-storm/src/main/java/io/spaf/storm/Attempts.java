package io.spaf.storm;

import io.spaf.runtime.job.EngineJob.Outcome;
import io.spaf.runtime.standalone.JobBoard;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;

/**
 * What one thread reads and writes on the board about the job's attempts. An attempt lasts until a worker or a tuple is
 * lost. The {@link Coordinator} then begins the next, for which every task goes back to the last commit. A replay alone
 * would not do, as state and watermarks would have moved past the lost records.
 */
final class Attempts {
    private static final String BEGUN = "attempt ";
    private static final String ABANDONED = "abandoned ";
    private static final String VERDICT = "verdict";
    private static final String OUTCOME = "outcome";

    private final JobBoard board;
    private int latest;
    private String next = BEGUN + 1;

    Attempts(JobBoard board) {
        this.board = board;
    }

    /** The number of the last attempt that has begun, from 1, or else 0. */
    int latest() {
        while (board.read(next).isPresent()) {
            latest++;
            next = BEGUN + (latest + 1);
        }
        return latest;
    }

    void begin(int attempt) {
        board.post(BEGUN + attempt, "");
    }

    void abandon(int attempt, String why) {
        board.post(ABANDONED + attempt, why);
    }

    Optional<String> whyAbandoned(int attempt) {
        return board.read(ABANDONED + attempt);
    }

    void reach(Milestone milestone, int attempt, int task, String detail) {
        board.post(milestone.key(attempt, task), detail);
    }

    boolean reached(Milestone milestone, int attempt, int task) {
        return board.read(milestone.key(attempt, task)).isPresent();
    }

    /** How the tasks have fared together, once all of them have reached a milestone whose detail is an outcome. */
    Optional<Outcome> outcomeAt(Milestone milestone, int attempt, Collection<Integer> tasks) {
        Outcome ofAll = Outcome.FINISHED;
        for (int task : tasks) {
            Optional<Outcome> own = outcomeUnder(milestone.key(attempt, task));
            if (own.isEmpty()) {
                return own;
            }
            ofAll = own.get() == Outcome.FINISHED ? ofAll : own.get();
        }
        return Optional.of(ofAll);
    }

    /** With state in memory only: whether all spouts have finished, without which none may commit. */
    Optional<Outcome> verdict() {
        return outcomeUnder(VERDICT);
    }

    void giveVerdict(Outcome outcome) {
        board.post(VERDICT, outcome.name());
    }

    /** How the job has ended, if it has, and not by an error. */
    Optional<Outcome> outcome() {
        return outcomeUnder(OUTCOME);
    }

    void conclude(Outcome outcome) {
        board.post(OUTCOME, outcome.name());
    }

    /** Says whether the job has ended, in any way, within that time. */
    boolean awaitEnd(Duration timeout) throws InterruptedException {
        return board.await(OUTCOME, timeout);
    }

    private Optional<Outcome> outcomeUnder(String key) {
        return board.read(key).map(Outcome::valueOf);
    }

    /** How far a task has come in an attempt. */
    enum Milestone {
        JOINED,
        /** A spout has completed a checkpoint, so the next attempt would not merely repeat this one. */
        COMMITTED,
        /** A spout's last marker is acknowledged, and it waits for the verdict. */
        ARRIVED,
        /** A spout has made its last commit, and is closed. */
        ENDED;

        String key(int attempt, int task) {
            return name() + " " + attempt + " " + task;
        }
    }
}
