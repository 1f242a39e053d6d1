package io.spaf.runtime.job;

import io.spaf.runtime.plan.Plan;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Says whose checkpoints a folder holds. Stored as {@code run.json}.
 *
 * @param sources what each source node reads
 */
record Manifest(String run, String application, String engine, Map<String, String> sources, boolean finished) {
    static final int VERSION = 1;

    static Manifest ofNewRun(String application, String engine, Plan plan) {
        Map<String, String> sources = new TreeMap<>();
        plan.stages().stream()
                .flatMap(stage -> stage.source().stream())
                .forEach(node ->
                        sources.put(node.name(), node.source().connector().identity()));
        String run = UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        return new Manifest(run, application, engine, sources, false);
    }

    Manifest asFinished() {
        return new Manifest(run, application, engine, sources, true);
    }

    /** Why the job that is starting cannot resume this run, if it cannot. */
    Optional<String> conflictWith(Manifest starting) {
        if (!application.equals(starting.application)) {
            return Optional.of("belongs to the application '" + application + "', not '" + starting.application + "'");
        }
        if (!engine.equals(starting.engine)) {
            return Optional.of("was made on " + engine + ", and cannot be resumed on " + starting.engine);
        }
        if (!sources.equals(starting.sources)) {
            return Optional.of("was made with the sources " + sources + ", but they are now " + starting.sources);
        }
        return Optional.empty();
    }
}
