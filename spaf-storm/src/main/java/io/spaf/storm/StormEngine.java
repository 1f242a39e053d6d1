package io.spaf.storm;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.stage.Resources;
import io.spaf.runtime.standalone.JobBoard;
import io.spaf.spi.Settings;
import org.apache.storm.generated.StormTopology;
import org.jspecify.annotations.Nullable;

/** Submits to a cluster that it embeds. */
final class StormEngine implements Engine {
    private final ContextSettings context;
    private final StormSettings settings;
    private final @Nullable RedisSettings redis;

    StormEngine(ContextSettings context) {
        this.context = context;
        Settings block = context.engineBlock();
        settings = new StormSettings(block);
        redis = block.has("redis") ? new RedisSettings(block.block("redis")) : null;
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
    public boolean runsStatefulStages() {
        return true;
    }

    @Override
    public void check(Plan plan) {
        context.checkDurableState(plan, "redis", "host");
    }

    @Override
    public EngineJob submit(Submission submission) throws Exception {
        Resources opened = new Resources();
        try {
            JobBoard board = JobBoard.open();
            opened.add(board::close);
            JobState state = JobState.open(board.id(), submission, redis);
            opened.add(state::close);
            StormTopology topology = PlanTranslator.translate(submission, board);
            LocalCluster cluster = LocalCluster.run(
                    PlanTranslator.nameOf(submission.run()), settings.forEmbedded(submission.plan()), topology);
            return new StormJob(submission.plan(), board, state, cluster);
        } catch (Exception | LinkageError e) {
            opened.close();
            throw e;
        }
    }
}
