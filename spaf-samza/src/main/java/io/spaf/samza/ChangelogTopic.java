package io.spaf.samza;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A compacted topic of one partition, used as a map that is changed in transactions. */
final class ChangelogTopic implements AutoCloseable {
    static final Map<String, String> CONFIG = Map.of(
            "cleanup.policy", "compact",
            // The newest segment is never compacted, and each start reads all of it.
            "segment.bytes", String.valueOf(4 * KafkaSettings.MAX_ENTRY_BYTES),
            "max.message.bytes", String.valueOf(KafkaSettings.MAX_ENTRY_BYTES));

    private final KafkaSettings settings;
    private final String name;
    private final Producer<byte[], byte[]> producer;

    /** @param value null to delete the key */
    @SuppressWarnings("ArrayRecordComponent") // Changes are never compared.
    record Change(EntryKey key, byte @Nullable [] value) {}

    /** @param end the offset after the last record */
    record Contents(Map<EntryKey, byte[]> entries, long end) {}

    /** @param writer this process's number among those that write at the same time, each its own keys */
    ChangelogTopic(KafkaSettings settings, String name, int writer) {
        this.settings = settings;
        this.name = name;
        producer = settings.producer(Map.of("transactional.id", transactionalId(writer)));
    }

    String name() {
        return name;
    }

    String transactionalId(int writer) {
        return writer == 0 ? name : name + "-" + writer;
    }

    /** Becomes the writer, which undoes what a crashed one had half written, and reads what is wanted. */
    Contents takeOver(Predicate<EntryKey.Shelf> wanted) {
        producer.initTransactions();
        TopicPartition partition = new TopicPartition(name, 0);
        try (Consumer<byte[], byte[]> consumer = settings.consumer(Map.of())) {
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
                    EntryKey key = EntryKey.decode(record.key());
                    if (wanted.test(key.shelf())) {
                        entries.compute(key, (same, old) -> record.value());
                    }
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

    @Override
    public void close() {
        // With no time at all, it would not wait for its thread to end.
        producer.close(Duration.ofMillis(1));
    }

    @Override
    public String toString() {
        return "the topic '" + name + "' of " + settings;
    }

    private static long endOf(Consumer<?, ?> consumer, TopicPartition partition) {
        return consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
    }
}
