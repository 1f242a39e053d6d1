package io.spaf.conformance.provider;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.slf4j.LoggerFactory;

/** Starts one test's jobs, all as the same application with the same checkpoint folder, and cleans up after them. */
public final class Rig implements AutoCloseable {
    /** How long anything may take. It is generous, as only a failing test waits this long. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private final List<Job> jobs = new ArrayList<>();
    private final List<Shared<?>> shared = new ArrayList<>();
    private Config config;

    /** @param settings go on top of the rig's own */
    public Rig(Path folder, Config settings) {
        this.folder = folder;
        this.config = settings.withFallback(ConfigFactory.parseMap(Map.of(
                "application.name",
                "conformance-" + UUID.randomUUID().toString().substring(0, 8),
                "context.parallelism",
                2,
                "context.checkpoint.interval",
                "300ms",
                "context.checkpoint.dir",
                folder.resolve("check points").toString())));
    }

    /** Waits on a condition. */
    public static ConditionFactory await() {
        return Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(50));
    }

    /** Changes settings for the jobs that start from now on. */
    public void set(String hocon) {
        set(ConfigFactory.parseString(hocon));
    }

    public void set(Config settings) {
        config = settings.withFallback(config);
    }

    public <T> Shared<T> share(T object) {
        Shared<T> handle = Shared.of(object);
        shared.add(handle);
        return handle;
    }

    /** A source that ends after what the log holds. */
    public <K, V> Source<K, V> bounded(MemoryLog log) {
        return StreamProcessing.createSource(memory("source", log.handle(this), true));
    }

    /** A source that follows the log. */
    public <K, V> Source<K, V> endless(MemoryLog log) {
        return StreamProcessing.createSource(memory("source", log.handle(this), false));
    }

    public Sink<Object, Object> sink(MemoryOutput output) {
        return StreamProcessing.createSink(memory("sink", share(output), false));
    }

    public Job start(Topology topology) {
        Job job = StreamProcessing.createContextFactory()
                .createContext(config)
                .start(new Application().withTopology(topology));
        jobs.add(job);
        return job;
    }

    /** Runs a job that should end by itself. */
    public Job run(Topology topology) {
        Job job = start(topology);
        if (!job.await(PATIENCE)) {
            throw new AssertionError("The job did not end. Its counts: " + job.metrics());
        }
        return job;
    }

    public Config config() {
        return config;
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        for (Job job : jobs) {
            try {
                job.stop();
            } catch (JobFailedException e) {
                LoggerFactory.getLogger(Rig.class).info("A job of this test failed, perhaps on purpose", e);
            }
        }
        shared.forEach(Shared::release);
    }

    private static Config memory(String block, Shared<?> handle, boolean bounded) {
        return ConfigFactory.parseMap(Map.of(block, Map.of("type", "memory", "id", handle.id(), "bounded", bounded)));
    }
}
