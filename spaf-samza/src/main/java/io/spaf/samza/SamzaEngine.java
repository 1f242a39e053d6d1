package io.spaf.samza;

import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.stage.Resources;
import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import org.apache.samza.application.TaskApplication;

/** Runs each job in one Samza container, inside this JVM. */
final class SamzaEngine implements Engine {
    private final SamzaSettings settings;

    SamzaEngine(ContextSettings context) {
        settings = new SamzaSettings(context.engineBlock());
        if (!context.local().orElse(true)) {
            throw context.noCluster(SamzaSettings.ONE_PROCESS + " Set it to true, or leave it out.");
        }
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public EngineJob submit(Submission submission) throws IOException {
        Resources resources = new Resources();
        try {
            JobBoard board = JobBoard.open();
            resources.add(board::close);
            Streams streams = Streams.open(submission.plan());
            resources.add(streams::close);
            Checkpoints checkpoints =
                    new Checkpoints(submission.plan(), submission.run().checkpointInterval());
            TaskApplication application = PlanTranslator.translate(submission, streams, checkpoints, board);
            LocalCluster cluster = LocalCluster.start(application, settings.forEmbedded(submission.run()));
            return new SamzaJob(cluster, board, checkpoints, resources);
        } catch (IOException | RuntimeException | LinkageError e) {
            resources.closeAfter(e);
            throw e;
        }
    }
}
