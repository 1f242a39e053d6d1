package io.spaf.samza;

import io.spaf.api.NodeMetrics;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.stage.Resources;
import io.spaf.runtime.standalone.JobBoard;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running Samza application. It is stopped at its sources, since Samza's own {@code kill} would not drain it. */
final class SamzaJob implements EngineJob {
    private final LocalCluster cluster;
    private final JobBoard board;
    private final Checkpoints checkpoints;
    private final @Nullable Changelog changelog;
    private final Resources resources;

    /** @param resources closed once the job has ended */
    SamzaJob(
            LocalCluster cluster,
            JobBoard board,
            Checkpoints checkpoints,
            @Nullable Changelog changelog,
            Resources resources) {
        this.cluster = cluster;
        this.board = board;
        this.checkpoints = checkpoints;
        this.changelog = changelog;
        this.resources = resources;
    }

    @Override
    public Outcome await() throws Exception {
        try (resources) {
            cluster.awaitEnd();
            if (changelog != null && checkpoints.coverAllInput()) {
                changelog.discard();
            }
        }
        return checkpoints.coverAllInput() ? Outcome.FINISHED : Outcome.STOPPED;
    }

    @Override
    public void requestStop() {
        board.requestStop();
    }

    @Override
    public Map<String, NodeMetrics> metrics() {
        return board.metrics();
    }
}
