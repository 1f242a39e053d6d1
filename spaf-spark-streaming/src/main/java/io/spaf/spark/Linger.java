package io.spaf.spark;

import io.spaf.runtime.stage.StageExecutor;

/** Pushes a busy stage often enough that its sinks write during a batch, and not only at the end. */
final class Linger {
    private static final long NANOS = StageExecutor.LINGER.toNanos();

    private final StageExecutor stage;
    private long pushed = System.nanoTime();

    Linger(StageExecutor stage) {
        this.stage = stage;
    }

    void pushIfDue() {
        long now = System.nanoTime();
        if (now - pushed >= NANOS) {
            pushed = now;
            stage.push();
        }
    }
}
