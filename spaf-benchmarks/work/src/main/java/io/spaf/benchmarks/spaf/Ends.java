package io.spaf.benchmarks.spaf;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Node;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Workload;
import java.util.Map;
import java.util.Objects;

/** A task's configuration, sources and sinks. System properties add what an engine insists on. */
record Ends(Config config) {
    Ends(Task task) {
        this(ConfigFactory.systemProperties()
                .withFallback(ConfigFactory.parseMap(Map.of(
                        "context.parallelism", Task.PARALLELISM,
                        "context.checkpoint.dir", task.folder(),
                        "context.samza", changelog(task),
                        "sources.rows", Map.of("type", "sequence", "count", Customers.COUNT),
                        "sources.in", block(task, task.input()),
                        "sinks.out", block(task, task.output())))));
    }

    Source<String, Long> numbers() {
        return StreamProcessing.createSource(config, "in", String.class, Long.class);
    }

    Source<String, Long> rows() {
        return StreamProcessing.createSource(config, "rows", String.class, Long.class);
    }

    Source<String, Order> orders() {
        return StreamProcessing.createSource(config, "in", String.class, Order.class);
    }

    <V> Sink<String, V> out(Class<V> type) {
        return StreamProcessing.createSink(config, "out", String.class, type);
    }

    static Sink<Object, String> digest() {
        return new Sink<>("digest", "sink", Node.DEFAULT_PARALLELISM, context -> {
            Digest digest = Digest.open();
            return message -> digest.add((String) Objects.requireNonNull(message.value()));
        });
    }

    /** On Samza, an endless job with state needs one. */
    private static Map<String, Object> changelog(Task task) {
        return task.workload() == Workload.KAFKA_WINDOWS
                ? Map.of("kafka", Map.of("bootstrap-servers", task.kafka()))
                : Map.of();
    }

    private static Map<String, Object> block(Task task, String name) {
        return switch (task.workload().medium()) {
            case GENERATED -> Map.of("type", "sequence", "count", task.records());
            case KAFKA -> Map.of("type", "kafka", "bootstrap-servers", task.kafka(), "topic", name);
            case RABBITMQ -> Map.of("type", "rabbitmq", "host", "127.0.0.1", "port", task.rabbitPort(), "queue", name);
            case FILES -> Map.of("type", "file", "path", name, "format", "csv");
        };
    }
}
