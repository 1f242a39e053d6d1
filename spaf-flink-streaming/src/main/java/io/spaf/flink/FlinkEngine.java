package io.spaf.flink;

import io.spaf.runtime.job.ContextSettings;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.Submission;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Submits to the cluster that {@code flink run} has set up, or else to one that it embeds. */
final class FlinkEngine implements Engine {
    private final FlinkSettings settings;
    private final boolean local;
    private final boolean exactlyOnce;

    FlinkEngine(ContextSettings context) {
        settings = new FlinkSettings(context.engineBlock());
        exactlyOnce = context.exactlyOnce();
        boolean launched = !(StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment);
        local = context.local().orElse(!launched);
        if (!local && !launched) {
            throw context.noCluster("Submit the application's jar with flink run.");
        }
    }

    @Override
    public boolean isLocal() {
        return local;
    }

    @Override
    public int defaultParallelism() {
        return local ? 1 : StreamExecutionEnvironment.getExecutionEnvironment().getParallelism();
    }

    @Override
    public boolean runsStatefulStages() {
        return true;
    }

    @Override
    public boolean rescalesState() {
        return true;
    }

    @Override
    public boolean runsTransactions() {
        return true;
    }

    @Override
    public EngineJob submit(Submission submission) throws Exception {
        Attempt attempt = Attempt.next(submission.folder());
        return local ? submitLocally(submission, attempt) : submitToCluster(submission, attempt);
    }

    private EngineJob submitLocally(Submission submission, Attempt attempt) throws Exception {
        Configuration configuration = settings.forEmbedded(submission, attempt);
        StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration);
        PlanTranslator.translate(submission, exactlyOnce, environment);
        LocalCluster cluster = LocalCluster.start(configuration, settings.webUi());
        Backlog backlog = new Backlog(submission);
        AutoCloseable both = () -> {
            backlog.close();
            cluster.close();
        };
        try {
            return new FlinkJob(cluster.submit(environment.getStreamGraph()), attempt, true, both);
        } catch (Exception e) {
            both.close();
            throw e;
        }
    }

    private EngineJob submitToCluster(Submission submission, Attempt attempt) throws Exception {
        Configuration launcher = Configuration.fromMap(StreamExecutionEnvironment.getExecutionEnvironment()
                .getConfiguration()
                .toMap());
        StreamExecutionEnvironment environment =
                StreamExecutionEnvironment.getExecutionEnvironment(settings.forCluster(submission, attempt, launcher));
        PlanTranslator.translate(submission, exactlyOnce, environment);
        return new FlinkJob(environment.executeAsync(), attempt, launcher.get(DeploymentOptions.ATTACHED), () -> {});
    }
}
