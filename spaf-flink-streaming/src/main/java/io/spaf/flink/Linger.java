package io.spaf.flink;

import io.spaf.runtime.stage.StageExecutor;
import org.apache.flink.api.common.operators.ProcessingTimeService;

/** Runs an action in the task's thread shortly after a record has come, and costs nothing while none do. */
final class Linger {
    private final ProcessingTimeService timers;
    private final Runnable action;
    private boolean started;

    Linger(ProcessingTimeService timers, Runnable action) {
        this.timers = timers;
        this.action = action;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws.
    void start() {
        if (!started) {
            started = true;
            timers.registerTimer(timers.getCurrentProcessingTime() + StageExecutor.LINGER.toMillis(), time -> {
                started = false;
                NoRestart.run(action);
            });
        }
    }
}
