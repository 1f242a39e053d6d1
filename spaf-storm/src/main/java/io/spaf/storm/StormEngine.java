package io.spaf.storm;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.standalone.JobBoard;
import org.apache.storm.generated.StormTopology;

/** Submits to a cluster that it embeds. */
final class StormEngine implements Engine {
    private final StormSettings settings;

    StormEngine(ContextSettings context) {
        settings = new StormSettings(context.engineBlock());
        boolean launched = System.getProperty("storm.jar") != null;
        if (!context.local().orElse(!launched)) {
            String advice = "This version of SPAF runs Storm embedded only. Set context.local = true.";
            throw launched
                    ? new ConfigurationException("The job was started by storm jar. " + advice)
                    : context.noCluster(advice);
        }
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public EngineJob submit(Submission submission) throws Exception {
        JobBoard board = JobBoard.open();
        try {
            StormTopology topology = PlanTranslator.translate(submission, board);
            LocalCluster cluster = LocalCluster.run(
                    PlanTranslator.nameOf(submission.run()), settings.forEmbedded(submission.plan()), topology);
            return new StormJob(submission.plan(), board, cluster);
        } catch (Exception | LinkageError e) {
            board.close();
            throw e;
        }
    }
}
