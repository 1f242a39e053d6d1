package io.spaf.samza;

import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Resources;
import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import java.util.Optional;
import org.apache.samza.application.TaskApplication;
import org.jspecify.annotations.Nullable;

/** Runs each job in one Samza container, inside this JVM. */
final class SamzaEngine implements Engine {
    private final ContextSettings context;
    private final SamzaSettings settings;

    SamzaEngine(ContextSettings context) {
        this.context = context;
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
        context.checkDurableState(plan, "changelog", "bootstrap-servers");
    }

    @Override
    public EngineJob submit(Submission submission) throws IOException, InterruptedException {
        Resources resources = new Resources();
        try {
            Changelog changelog = openChangelog(submission, resources);
            boolean resumable =
                    changelog != null || submission.plan().keyedStages().isEmpty();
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
            TaskApplication application = PlanTranslator.translate(submission, streams, checkpoints, changelog, board);
            LocalCluster cluster = LocalCluster.start(application, settings.forEmbedded(submission.run()));
            return new SamzaJob(cluster, board, checkpoints, changelog, resources);
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            resources.closeAfter(e);
            throw e;
        }
    }

    private @Nullable Changelog openChangelog(Submission submission, Resources resources)
            throws IOException, InterruptedException {
        Optional<Receipt> receipt = Receipt.find(submission);
        if (settings.changelog().isPresent()
                && submission.plan().stages().stream().anyMatch(Stage::hasState)) {
            return Changelog.open(settings.changelog().get(), submission, receipt, resources);
        }
        if (receipt.isPresent()) {
            throw receipt.get().refusal(submission, "context.samza.changelog is not set");
        }
        return null;
    }
}
