package io.spaf.storm;

import io.spaf.runtime.stage.Failures;
import io.spaf.runtime.standalone.JobBoard;
import java.io.UncheckedIOException;

/**
 * Keeps one task's code apart from Storm's ways: Storm ends the JVM if a task throws, and cleans up from another thread
 * without waiting for the task's own to return.
 */
final class Guard {
    /** How the error of a worker that has no board begins. A client looks for it among the errors that Nimbus keeps. */
    static final String NO_FOLDER = "A worker cannot use the checkpoint folder";

    private final JobBoard board;
    private final Runnable closer;
    private final Thread thread = Thread.currentThread();
    private volatile boolean shutDown;

    /**
     * Made in the task's thread.
     *
     * @param closer closes what the task holds, as often as it is called
     */
    Guard(String boardId, Runnable closer) {
        this.board = find(boardId);
        this.closer = closer;
    }

    JobBoard board() {
        return board;
    }

    /** Runs a step of the task, unless the job has failed. What the step throws fails the job. */
    synchronized void run(Runnable step) {
        if (!shutDown && !board.failure().isDone()) {
            attempt(step);
        }
        if (board.failure().isDone()) {
            attempt(closer);
        }
    }

    /** Closes whatever is still open, once the task's thread has left its step. */
    void shutDown() {
        shutDown = true;
        synchronized (this) {
            attempt(closer);
        }
        // Storm's own interrupt, which is what ends the thread, may have been swallowed by a processor.
        thread.interrupt();
    }

    private static JobBoard find(String boardId) {
        try {
            return JobBoard.find(boardId)
                    .orElseThrow(() -> new IllegalStateException(NO_FOLDER + ": there is no " + boardId
                            + ". Set context.checkpoint.dir to a folder that every machine mounts at the same path."));
        } catch (UncheckedIOException e) {
            throw unwritable(boardId, e);
        }
    }

    /** This ends the worker, as Nimbus is the only way left to tell the client. */
    private static IllegalStateException unwritable(String boardId, Throwable cause) {
        return new IllegalStateException(
                NO_FOLDER + ": it cannot write in " + boardId + ". Check the free space, and the rights of the user"
                        + " that workers run as. " + Failures.explain(cause).getMessage(),
                cause);
    }

    /** A worker that is told to end interrupts its tasks. That is no fault of the job, which may go on elsewhere. */
    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (Throwable e) {
            if (jvmIsEnding()) {
                shutDown = true;
            } else if (!board.fail(e)) {
                throw unwritable(board.id(), e);
            }
        }
    }

    private boolean jvmIsEnding() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
            return false;
        } catch (IllegalStateException e) {
            return true;
        }
    }
}
