package io.spaf.benchmarks.beam;

import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;

/** Runs the variant {@code defaults}, or {@code tuned} with {@code fasterCopy}, object reuse and no metrics. */
public final class OnBeam {
    private OnBeam() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnBeam::run);
    }

    private static void run(Task task) throws IOException {
        Path folder = Path.of(task.folder());
        Files.writeString(folder.resolve("config.yaml"), """
                execution.checkpointing.dir: %s
                jobmanager.bind-host: 127.0.0.1
                taskmanager.bind-host: 127.0.0.1
                rest.bind-address: 127.0.0.1
                """.formatted(folder.toUri()));
        boolean tuned = task.variant().equals("tuned");
        FlinkPipelineOptions options = FlinkPipelineOptions.defaults();
        options.setRunner(FlinkRunner.class);
        options.setFlinkConfDir(task.folder());
        options.setStreaming(true);
        options.setParallelism(Task.PARALLELISM);
        options.setCheckpointingInterval(Task.CHECKPOINT_INTERVAL.toMillis());
        options.setFasterCopy(tuned);
        options.setObjectReuse(tuned);
        options.setDisableMetrics(tuned);
        Pipeline pipeline = Pipeline.create(options);
        switch (task.workload()) {
            case CHAIN -> new Generated(pipeline, task).chain();
            case WINDOWS -> new Generated(pipeline, task).sums();
            case KAFKA -> Connected.invoices(pipeline, task);
            default -> throw new IllegalArgumentException("There is no Beam job for " + task.workload());
        }
        pipeline.run();
    }
}
