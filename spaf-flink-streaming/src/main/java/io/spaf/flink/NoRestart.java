package io.spaf.flink;

import io.spaf.runtime.stage.Failures;
import java.util.function.Supplier;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/** Marks a node's error as final. A cluster restarts a job that loses a worker, but would retry a bad record forever. */
final class NoRestart {
    private NoRestart() {}

    static RuntimeException ifOurs(RuntimeException thrown) {
        return Failures.find(thrown)
                .<RuntimeException>map(SuppressRestartsException::new)
                .orElse(thrown);
    }

    static <T> T call(Supplier<T> action) {
        try {
            return action.get();
        } catch (RuntimeException e) {
            throw ifOurs(e);
        }
    }

    static void run(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            throw ifOurs(e);
        }
    }
}
