package io.spaf.conformance.broker;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.SpafException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A topic of a {@link KafkaBroker}, seen through Kafka's own clients. */
public final class KafkaChannel implements Channel {
    private static final Duration GLANCE = Duration.ofMillis(20);

    private final String topic;
    private final String jobAddress;
    private final String ownAddress;
    private final KafkaConsumer<String, String> consumer;
    private final List<String> received = new ArrayList<>();
    private int sent;

    KafkaChannel(String topic, String jobAddress, String ownAddress) {
        this.topic = topic;
        this.jobAddress = jobAddress;
        this.ownAddress = ownAddress;
        consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers", ownAddress,
                        "auto.offset.reset", "earliest",
                        "allow.auto.create.topics", "false",
                        "isolation.level", "read_committed",
                        "fetch.max.wait.ms", "20",
                        "max.poll.records", "10000"),
                new StringDeserializer(),
                new StringDeserializer());
    }

    public String topic() {
        return topic;
    }

    @Override
    public Config source() {
        return ConfigFactory.parseMap(Map.of("type", "kafka", "bootstrap-servers", jobAddress, "topic", topic));
    }

    @Override
    public Config sink() {
        return source();
    }

    /** The values go to the partitions in turn, from the first. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    public synchronized void send(List<String> values) {
        AtomicReference<Exception> failure = new AtomicReference<>();
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                ownAddress,
                "batch.size",
                1 << 18,
                "max.in.flight.requests.per.connection",
                1,
                "max.request.size",
                KafkaBroker.MAX_BATCH_BYTES);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            int partitions = producer.partitionsFor(topic).size();
            for (String value : values) {
                producer.send(
                        new ProducerRecord<>(topic, sent++ % partitions, null, value),
                        (stored, error) -> failure.compareAndSet(null, error));
            }
        }
        if (failure.get() != null) {
            throw new SpafException("Cannot send to " + topic, failure.get());
        }
    }

    /** Reads up to the end that the topic has now. */
    @Override
    public synchronized List<String> received() {
        received.addAll(take());
        return Collections.unmodifiableList(new ArrayList<>(received));
    }

    /** Only the values that have arrived since the last call, which {@link #received()} then lacks. */
    public synchronized List<String> take() {
        List<String> values = new ArrayList<>();
        List<TopicPartition> partitions = partitions();
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach((partition, end) -> {
            while (consumer.position(partition) < end) {
                consumer.poll(GLANCE).forEach(record -> values.add(record.value()));
            }
        });
        return values;
    }

    /** Returns once the broker serves that many partitions, which is a moment after it has agreed to make them. */
    public synchronized void awaitPartitions(int count) {
        consumer.endOffsets(IntStream.range(0, count)
                .mapToObj(number -> new TopicPartition(topic, number))
                .toList());
    }

    synchronized void close() {
        consumer.close();
    }

    private List<TopicPartition> partitions() {
        return consumer.listTopics().getOrDefault(topic, List.of()).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }
}
