package io.spaf.samza;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Plan;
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
    public boolean runsStatefulStages() {
        return true;
    }

    @Override
    public void check(Plan plan) {
        if (!plan.bounded() && !plan.keyedStages().isEmpty()) {
            throw new ConfigurationException("On Samza, an endless job has no place for the state of '"
                    + plan.keyedStages().get(0).head().name() + "'. Set context.engine to flink.");
        }
    }

    @Override
    public EngineJob submit(Submission submission) throws IOException {
        Resources resources = new Resources();
        try {
            boolean resumable = submission.plan().keyedStages().isEmpty();
            if (!resumable) {
                // A crash just as the job finished may have left the positions of some sources.
                StoredFiles.deleteTree(submission.folder());
            }
            JobBoard board = JobBoard.open();
            resources.add(board::close);
            Streams streams = Streams.open(submission.plan());
            resources.add(streams::close);
            Checkpoints checkpoints =
                    new Checkpoints(submission.plan(), submission.run().checkpointInterval(), resumable);
            TaskApplication application = PlanTranslator.translate(submission, streams, checkpoints, board);
            LocalCluster cluster = LocalCluster.start(application, settings.forEmbedded(submission.run()));
            return new SamzaJob(cluster, board, checkpoints, resources);
        } catch (IOException | RuntimeException | LinkageError e) {
            resources.closeAfter(e);
            throw e;
        }
    }
}
