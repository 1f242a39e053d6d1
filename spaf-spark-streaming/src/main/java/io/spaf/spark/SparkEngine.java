package io.spaf.spark;

import io.spaf.api.ConfigurationException;
import io.spaf.runtime.job.Engine;
import io.spaf.runtime.job.EngineJob;
import io.spaf.runtime.job.Submission;
import io.spaf.runtime.plan.Plan;
import java.io.IOException;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;

/** Submits to the cluster that {@code spark-submit} has named, or else to one that it embeds. */
final class SparkEngine implements Engine {
    private final SparkSettings settings;

    SparkEngine(SparkSettings settings) {
        this.settings = settings;
    }

    @Override
    public boolean isLocal() {
        return settings.local();
    }

    /** It is the driver, on a cluster too. */
    @Override
    public boolean needsThisJvm() {
        return true;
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
    public void check(Plan plan) {
        if (SparkContext$.MODULE$.getActive().isDefined()) {
            throw new ConfigurationException("Spark is running in this JVM already, and allows one job in each."
                    + " Stop the other job first, or put both graphs into one topology.");
        }
    }

    @Override
    public EngineJob submit(Submission submission) throws IOException {
        Checkpoints checkpoints = Checkpoints.open(submission);
        Blueprint blueprint = Blueprint.of(submission);
        JdkPackages.openToSpark();
        JavaSparkContext spark = isLocal()
                ? LocalCluster.start(settings.forEmbedded(blueprint))
                : new JavaSparkContext(settings.forCluster(blueprint));
        try {
            return new SparkJob(
                    blueprint,
                    checkpoints,
                    BatchStream.start(spark, settings.batchDuration()),
                    settings.batchDuration());
        } catch (RuntimeException | LinkageError e) {
            spark.stop();
            throw e;
        }
    }
}
