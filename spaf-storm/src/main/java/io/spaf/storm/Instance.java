package io.spaf.storm;

import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Host;
import io.spaf.runtime.stage.Resources;
import io.spaf.runtime.stage.StageExecutor;
import io.spaf.runtime.standalone.JobBoard;
import io.spaf.runtime.state.StateStore;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One task's instance of a stage, kept apart from Storm's ways: Storm ends the JVM if a task throws, and cleans up from
 * another thread without waiting for the task's own to return.
 */
final class Instance {
    private final Blueprint blueprint;
    private final int index;
    private final Outlet outlet;
    private final JobBoard board;
    private final JobState state;
    private final Thread thread = Thread.currentThread();
    private final Resources resources = new Resources();
    private @Nullable StageExecutor executor;
    private Consumer<Map<Integer, Long>> enterChanges = origins -> {};
    private boolean needsTicks;
    private long pushedAt = System.nanoTime();
    private boolean unpushed;
    private volatile boolean shutDown;

    /** Made in the task's thread. It opens nothing yet, as Storm does not clean up after a task that is still starting. */
    Instance(Blueprint blueprint, int index, Outlet outlet) {
        this.blueprint = blueprint;
        this.index = index;
        this.outlet = outlet;
        this.board = JobBoard.find(blueprint.board()).orElseThrow();
        this.state = JobState.find(blueprint.board());
    }

    /** Runs a step of the task, unless the job has failed. What the step throws fails the job. */
    synchronized void guard(Runnable step) {
        if (!shutDown && !board.failure().isDone()) {
            attempt(step);
        }
        if (board.failure().isDone()) {
            attempt(this::close);
        }
    }

    JobBoard board() {
        return board;
    }

    JobState state() {
        return state;
    }

    int index() {
        return index;
    }

    /** Opens the stage, unless it is open. */
    StageExecutor open() {
        if (executor == null) {
            Stage stage = blueprint.stage().open();
            needsTicks = stage.needsTicks();
            executor = new StageExecutor(blueprint.run(), stage, index, hostOf(stage));
            resources.add(executor::close);
            board.addCounters(executor.counters());
        }
        return executor;
    }

    /** Has something closed along with the stage, and before it. */
    void onClose(Runnable closer) {
        resources.add(closer);
    }

    /** To be called after giving the stage records. */
    void linger() {
        unpushed = true;
        if (System.nanoTime() - pushedAt >= StageExecutor.LINGER.toNanos()) {
            push();
        }
    }

    /** To be called when there is nothing to do. */
    void push() {
        boolean tick = needsTicks && System.nanoTime() - pushedAt >= StageExecutor.TICK.toNanos();
        if ((unpushed || tick) && executor != null) {
            executor.push();
            unpushed = false;
            pushedAt = System.nanoTime();
        }
    }

    void flush() {
        if (executor != null) {
            executor.flush();
            unpushed = false;
        }
    }

    /** To be called after a flush, and before the round's marker is sent. */
    void saveState(Map<Integer, Long> origins) {
        if (executor != null && state.ledger() != null) {
            executor.saveState();
        }
        enterChanges.accept(origins);
    }

    void close() {
        executor = null;
        resources.close();
    }

    /** Closes whatever is still open, once the task's thread has left its step. */
    void shutDown() {
        shutDown = true;
        synchronized (this) {
            attempt(this::close);
        }
        // Storm's own interrupt, which is what ends the thread, may have been swallowed by a processor.
        thread.interrupt();
    }

    private Host hostOf(Stage stage) {
        Host host = Host.of(outlet);
        Ledger ledger = state.ledger();
        if (ledger != null && stage.hasState()) {
            Account account = ledger.open(stage, index);
            enterChanges = origins -> ledger.enter(stage, index, origins, account.takeChanges());
            return host.withState(account);
        }
        return state.finishLine() != null && stage.hasState() ? host.withState(StateStore.FORGETFUL) : host;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (Throwable e) {
            board.fail(e);
        }
    }
}
