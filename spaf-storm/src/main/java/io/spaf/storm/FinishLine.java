package io.spaf.storm;

import io.spaf.runtime.job.EngineJob.Outcome;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Where spouts wait for each other if state is in memory only: none may commit unless all of them have finished. */
final class FinishLine {
    private final int spouts;
    private final Map<Integer, Outcome> arrived = new ConcurrentHashMap<>();

    FinishLine(int spouts) {
        this.spouts = spouts;
    }

    /** Returns the outcome of the whole job, once every spout's task has come. A task may ask again. */
    Optional<Outcome> arrive(int task, Outcome own) {
        arrived.put(task, own);
        return arrived.size() < spouts
                ? Optional.empty()
                : Optional.of(arrived.containsValue(Outcome.STOPPED) ? Outcome.STOPPED : Outcome.FINISHED);
    }
}
