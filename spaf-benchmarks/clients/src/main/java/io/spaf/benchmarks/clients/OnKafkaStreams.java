package io.spaf.benchmarks.clients;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import io.spaf.benchmarks.work.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.BuiltInDslStoreSuppliers;

/**
 * Runs the variant {@code defaults}, or {@code memory} with stores on the heap in place of RocksDB. The input is keyed by
 * customer already, so the sum needs no repartitioning.
 */
public final class OnKafkaStreams {
    private static final ObjectMapper JSON = new ObjectMapper();

    private OnKafkaStreams() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnKafkaStreams::run);
    }

    private static void run(Task task) {
        StreamsBuilder builder = new StreamsBuilder();
        Consumed<String, Order> orders = Consumed.with(Serdes.String(), json(Order.class));
        if (task.workload() == Workload.KAFKA) {
            builder.stream(task.input(), orders)
                    .mapValues(order -> (Object) order.toInvoice())
                    .to(task.output(), Produced.with(Serdes.String(), json(Object.class)));
        } else {
            builder.stream(
                            task.input(),
                            orders.withTimestampExtractor((record, unused) -> ((Order) record.value()).millis()))
                    .mapValues(Order::amount)
                    .groupByKey(Grouped.with(Serdes.String(), Serdes.Long()))
                    .windowedBy(TimeWindows.ofSizeWithNoGrace(Events.WINDOW))
                    .reduce(Long::sum)
                    .suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()))
                    .toStream()
                    .map((window, sum) -> KeyValue.pair(
                            window.key(),
                            Events.spell(
                                    Long.parseLong(window.key()),
                                    window.window().start(),
                                    sum)))
                    .to(task.output(), Produced.with(Serdes.String(), Serdes.String()));
        }
        new KafkaStreams(builder.build(), settings(task)).start();
    }

    private static Properties settings(Task task) {
        Properties settings = new Properties();
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, task.output());
        settings.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, task.kafka());
        settings.put(StreamsConfig.STATE_DIR_CONFIG, task.folder());
        settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Task.PARALLELISM);
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, Task.CHECKPOINT_INTERVAL.toMillis());
        if (task.variant().equals("memory")) {
            settings.put(
                    StreamsConfig.DSL_STORE_SUPPLIERS_CLASS_CONFIG,
                    BuiltInDslStoreSuppliers.InMemoryDslStoreSuppliers.class);
        }
        return settings;
    }

    private static <T> Serde<T> json(Class<T> type) {
        return Serdes.serdeFrom(
                (topic, value) -> {
                    try {
                        return JSON.writeValueAsBytes(value);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                (topic, bytes) -> {
                    try {
                        return JSON.readValue(bytes, type);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }
}
