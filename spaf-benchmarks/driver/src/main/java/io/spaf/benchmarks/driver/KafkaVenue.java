package io.spaf.benchmarks.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.benchmarks.work.Digest;
import io.spaf.benchmarks.work.Events;
import io.spaf.benchmarks.work.Order;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Workload;
import io.spaf.conformance.broker.KafkaBroker;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Topics of a throwaway broker. An input is written once, and read by every trial of its size. */
final class KafkaVenue implements Venue, AutoCloseable {
    private final KafkaBroker broker = KafkaBroker.startForLoad();
    private final KafkaConsumer<ByteBuffer, ByteBuffer> watcher = consumer();
    private final Map<String, String> inputs = new HashMap<>();

    String address() {
        return broker.bootstrapServers();
    }

    @Override
    public String input(Workload workload, long records) {
        return inputs.computeIfAbsent(workload + " " + records, unused -> fill(workload, records / 2));
    }

    @Override
    public String output() {
        return broker.channel("bench", Task.PARALLELISM, Map.of()).topic();
    }

    @Override
    public long count(String output) {
        return watcher.endOffsets(partitionsOf(output)).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public Digest.Total take(String output) {
        Digest digest = new Digest();
        long count = count(output);
        try (KafkaConsumer<ByteBuffer, ByteBuffer> consumer = consumer();
                Admin admin = broker.admin()) {
            consumer.assign(partitionsOf(output));
            while (digest.total().count() < count) {
                consumer.poll(Duration.ofSeconds(1))
                        .forEach(record ->
                                digest.add(UTF_8.decode(record.value()).toString()));
            }
            admin.deleteTopics(List.of(output));
        }
        return digest.total();
    }

    KafkaProducer<String, String> producer(int lingerMillis) {
        return new KafkaProducer<>(
                Map.of("bootstrap.servers", address(), "batch.size", 1 << 18, "linger.ms", lingerMillis),
                new StringSerializer(),
                new StringSerializer());
    }

    /** It copies nothing, so as to leave the cores to the job. */
    KafkaConsumer<ByteBuffer, ByteBuffer> consumer() {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", address(), "auto.offset.reset", "earliest", "max.poll.records", 20_000),
                new ByteBufferDeserializer(),
                new ByteBufferDeserializer());
    }

    static List<TopicPartition> partitionsOf(String topic) {
        return IntStream.range(0, Task.PARALLELISM)
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList();
    }

    /** The order's customer is its key, and decides its partition. */
    @SuppressWarnings("FutureReturnValueIgnored") // A record that is missing shows in the output.
    static void send(KafkaProducer<String, String> producer, String topic, Order order) {
        int partition = (int) (order.customer() % Task.PARALLELISM);
        producer.send(new ProducerRecord<>(topic, partition, Long.toString(order.customer()), order.toJson()));
    }

    @Override
    public void close() {
        watcher.close();
        broker.close();
    }

    private String fill(Workload workload, long half) {
        String topic = output();
        try (KafkaProducer<String, String> producer = producer(50)) {
            for (long id = 0; id < 2 * half; id++) {
                send(producer, topic, Order.of(id, half));
            }
            long afterAll = Order.of(half - 1, half).millis() + 3 * Events.WINDOW.toMillis();
            for (int customer = 0; workload == Workload.KAFKA_WINDOWS && customer < 100; customer++) {
                send(producer, topic, new Order(2 * half + customer, customer, afterAll, 0, "EUR", "closes-windows"));
            }
        }
        return topic;
    }
}
