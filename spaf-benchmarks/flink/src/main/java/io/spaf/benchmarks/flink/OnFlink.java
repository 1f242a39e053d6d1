package io.spaf.benchmarks.flink;

import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** Runs the variant {@code defaults}, or {@code reuse} with object reuse. */
public final class OnFlink {
    private OnFlink() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnFlink::run);
    }

    private static void run(Task task) throws Exception {
        Configuration configuration = new Configuration()
                .set(PipelineOptions.OBJECT_REUSE, task.variant().equals("reuse"))
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        Path.of(task.folder()).toUri().toString())
                .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
                .set(TaskManagerOptions.BIND_HOST, "127.0.0.1")
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1");
        StreamExecutionEnvironment flink =
                StreamExecutionEnvironment.createLocalEnvironment(Task.PARALLELISM, configuration);
        flink.enableCheckpointing(Task.CHECKPOINT_INTERVAL.toMillis(), CheckpointingMode.EXACTLY_ONCE);
        Generated generated = new Generated(flink, task);
        switch (task.workload()) {
            case CHAIN -> generated.chain();
            case WINDOWS, MILLION_KEYS, HOT_KEY -> generated.sums(TumblingEventTimeWindows.of(Events.WINDOW));
            case SESSIONS -> generated.sums(EventTimeSessionWindows.withGap(Events.SESSION_GAP));
            case JOIN -> generated.join();
            case PICTURES -> generated.pictures();
            case KAFKA -> new Connected(flink, task).invoices();
            case KAFKA_WINDOWS -> new Connected(flink, task).sums();
            case CSV -> new Connected(flink, task).files();
            case RABBITMQ -> throw new IllegalArgumentException("Flink 2 has no connector for RabbitMQ");
        }
        flink.execute();
    }
}
