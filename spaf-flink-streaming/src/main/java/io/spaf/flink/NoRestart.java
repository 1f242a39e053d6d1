package io.spaf.flink;

import io.spaf.api.JobFailedException;
import io.spaf.runtime.stage.Failures;
import java.util.function.Supplier;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;

/** Marks a node's error as final. A cluster restarts a job that loses a worker, but would retry a bad record forever. */
final class NoRestart {
    private NoRestart() {}

    static RuntimeException ifOurs(RuntimeException thrown) {
        return Failures.find(thrown)
                .map(NoRestart::serialisable)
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

    /** If any cause cannot be serialised, Flink sends on only the text, and both the mark and the message are lost. */
    private static JobFailedException serialisable(JobFailedException error) {
        return InstantiationUtil.isSerializable(error)
                ? error
                : new JobFailedException(String.valueOf(error.getMessage()), textOf(error.getCause()));
    }

    private static @Nullable Throwable textOf(@Nullable Throwable cause) {
        return cause == null ? null : new SerializedThrowable(cause);
    }
}
