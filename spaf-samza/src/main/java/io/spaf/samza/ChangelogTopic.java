package io.spaf.samza;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A compacted topic of one partition, used as a map that is changed in transactions. It has one writer. */
final class ChangelogTopic implements AutoCloseable {
    private final ChangelogSettings settings;
    private final String name;
    private final Producer<byte[], byte[]> producer;

    /** @param value null to delete the key */
    @SuppressWarnings("ArrayRecordComponent") // Changes are never compared.
    record Change(EntryKey key, byte @Nullable [] value) {}

    /** @param end the offset after the last record */
    record Contents(Map<EntryKey, byte[]> entries, long end) {}

    ChangelogTopic(ChangelogSettings settings, String name) {
        this.settings = settings;
        this.name = name;
        producer = settings.client(
                Map.of("transactional.id", name),
                all -> new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    boolean exists() throws ExecutionException, InterruptedException {
        try (Admin admin = admin()) {
            return admin.listTopics().names().get().contains(name);
        }
    }

    void create() throws ExecutionException, InterruptedException {
        NewTopic topic = new NewTopic(name, Optional.of(1), Optional.empty())
                .configs(Map.of(
                        "cleanup.policy", "compact",
                        // The newest segment is never compacted, and each start reads all of it.
                        "segment.bytes", String.valueOf(4 * ChangelogSettings.MAX_ENTRY_BYTES),
                        "max.message.bytes", String.valueOf(ChangelogSettings.MAX_ENTRY_BYTES)));
        try (Admin admin = admin()) {
            admin.createTopics(List.of(topic)).all().get();
        }
    }

    /** Becomes the writer, which undoes what a crashed one had half written, and reads all that is there. */
    Contents takeOver() {
        producer.initTransactions();
        TopicPartition partition = new TopicPartition(name, 0);
        try (Consumer<byte[], byte[]> consumer = settings.client(
                Map.of(), all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()))) {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            Map<EntryKey, byte[]> entries = new HashMap<>();
            long end = endOf(consumer, partition);
            while (consumer.position(partition) < end) {
                var records = consumer.poll(Duration.ofMillis(200));
                if (records.isEmpty()) {
                    // A poll would wait for ever for a broker that has gone, but this fails.
                    end = endOf(consumer, partition);
                }
                for (ConsumerRecord<byte[], byte[]> record : records) {
                    entries.compute(EntryKey.decode(record.key()), (key, old) -> record.value());
                }
            }
            return new Contents(entries, end);
        }
    }

    /** Makes all of some changes durable or none of them, and returns the offset of the last. */
    long write(List<Change> changes) throws ExecutionException, InterruptedException {
        producer.beginTransaction();
        List<Future<RecordMetadata>> sent = changes.stream()
                .map(change -> producer.send(new ProducerRecord<>(name, 0, change.key.encode(), change.value)))
                .toList();
        producer.commitTransaction();
        return sent.get(sent.size() - 1).get().offset();
    }

    void delete() throws ExecutionException, InterruptedException {
        try (Admin admin = admin()) {
            admin.deleteTopics(List.of(name)).all().get();
        }
    }

    @Override
    public void close() {
        // With no time at all, it would not wait for its thread to end.
        producer.close(Duration.ofMillis(1));
    }

    @Override
    public String toString() {
        return "the topic '" + name + "' of " + settings;
    }

    private Admin admin() {
        return settings.client(Map.of(), Admin::create);
    }

    private static long endOf(Consumer<?, ?> consumer, TopicPartition partition) {
        return consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
    }
}
