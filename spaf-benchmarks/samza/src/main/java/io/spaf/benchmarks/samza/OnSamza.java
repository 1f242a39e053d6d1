package io.spaf.benchmarks.samza;

import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import io.spaf.benchmarks.work.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.samza.SamzaException;
import org.apache.samza.application.StreamApplication;
import org.apache.samza.application.descriptors.StreamApplicationDescriptor;
import org.apache.samza.checkpoint.kafka.KafkaCheckpointManagerFactory;
import org.apache.samza.config.MapConfig;
import org.apache.samza.container.grouper.task.GroupByContainerCountFactory;
import org.apache.samza.runtime.LocalApplicationRunner;
import org.apache.samza.standalone.PassthroughCoordinationUtilsFactory;
import org.apache.samza.standalone.PassthroughJobCoordinatorFactory;

/**
 * Runs the variant {@code defaults}, or {@code untimed} without Samza's timer metrics. A container has one thread, so
 * these have one for each core. The variant {@code pool} is untimed too, and has one container with a pool of threads.
 */
public final class OnSamza {
    private OnSamza() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnSamza::run);
    }

    private static void run(Task task) {
        StreamApplication application = job -> describe(job, task);
        int containers = task.variant().equals("pool") ? 1 : Task.PARALLELISM;
        List<LocalApplicationRunner> runners = new ArrayList<>();
        for (int container = 0; container < containers; container++) {
            runners.add(new LocalApplicationRunner(application, config(task, container, containers)));
        }
        runners.forEach(LocalApplicationRunner::run);
        for (LocalApplicationRunner runner : runners) {
            runner.waitForFinish();
            if (runner.status().getThrowable() != null) {
                throw new SamzaException(runner.status().getThrowable());
            }
        }
    }

    private static void describe(StreamApplicationDescriptor job, Task task) {
        switch (task.workload()) {
            case CHAIN -> new Generated(job, task).chain();
            case WINDOWS, MILLION_KEYS, HOT_KEY -> new Generated(job, task).sums();
            case JOIN -> new Generated(job, task).join();
            case PICTURES -> new Generated(job, task).pictures();
            case KAFKA -> new Connected(job, task).invoices();
            case KAFKA_WINDOWS -> new Connected(job, task).sums();
            case SESSIONS, RABBITMQ, CSV ->
                throw new IllegalArgumentException("Samza has no usual way to do " + task.workload());
        }
    }

    private static MapConfig config(Task task, int container, int containers) {
        Map<String, String> config = new HashMap<>();
        config.put("app.name", "benchmark" + task.output());
        config.put("processor.id", "" + container);
        config.put("job.container.count", "" + containers);
        config.put("job.container.thread.pool.size", "" + (containers == 1 ? Task.PARALLELISM : 0));
        config.put("job.coordinator.factory", PassthroughJobCoordinatorFactory.class.getName());
        config.put("job.coordination.utils.factory", PassthroughCoordinationUtilsFactory.class.getName());
        config.put("task.name.grouper.factory", GroupByContainerCountFactory.class.getName());
        config.put("job.logged.store.base.dir", task.folder() + "/logged-" + container);
        config.put("job.non-logged.store.base.dir", task.folder() + "/other-" + container);
        config.put("job.jmx.enabled", "false");
        config.put("metrics.timer.enabled", "" + task.variant().equals("defaults"));
        config.put("task.commit.ms", "" + Task.CHECKPOINT_INTERVAL.toMillis());
        if (task.workload().medium() == Workload.Medium.KAFKA) {
            config.put("task.checkpoint.factory", KafkaCheckpointManagerFactory.class.getName());
            config.put("task.checkpoint.replication.factor", "1");
        }
        // By default a shuffle has the top priority, and would overtake the rows that fill the join's table.
        config.put("streams.benchmark-1-partition_by-by-row.samza.priority", "1");
        config.putAll(Sums.storeFor(task));
        return new MapConfig(config);
    }
}
