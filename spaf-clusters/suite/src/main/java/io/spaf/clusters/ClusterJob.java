package io.spaf.clusters;

import io.spaf.conformance.provider.Rig;
import java.time.Duration;
import java.util.concurrent.Callable;

/** A submitted job, as the one who submitted it sees it. */
public interface ClusterJob extends AutoCloseable {
    boolean running();

    /** Whether the job has ended without an error. */
    boolean succeeded();

    /** What the submitter has been told so far. */
    String output();

    /** Stops the job in the way that the manual gives, and waits until its workers are free. An ended job stays so. */
    @Override
    void close();

    /** Waits on a condition, and gives up at once if the job ends first. */
    default void await(String what, Callable<Boolean> condition) {
        Rig.await()
                .alias(what)
                .atMost(Duration.ofMinutes(4))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> {
                    boolean ended = !running();
                    boolean holds = condition.call();
                    if (ended && !holds) {
                        throw new AssertionError("The job ended before " + what + ":\n" + output());
                    }
                    return holds;
                });
    }

    default void awaitEnd() {
        await("the end of the job", () -> !running());
    }
}
