package io.spaf.connectors.kafka;

import io.spaf.api.SpafException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a Kafka consumer on a thread of its own, a little ahead of the reader. All waiting for the network happens
 * there, so the reader never blocks and has the next records at hand.
 */
final class Fetcher implements AutoCloseable {
    static final String ISOLATION = "read_committed";

    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);
    private static final String START_AFRESH =
            " To read what is there now, start without the checkpoint and with a new group-id.";
    private static final int BYTES_AHEAD = 16 << 20;
    private static final int POLLS_AHEAD = 16;
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration CLOSE = Duration.ofSeconds(5);
    private static final Map<String, Object> DEFAULTS = Map.ofEntries(
            Map.entry("enable.auto.commit", false),
            Map.entry("auto.offset.reset", "none"),
            Map.entry("allow.auto.create.topics", false),
            Map.entry("isolation.level", ISOLATION),
            Map.entry("max.poll.records", 1_000),
            // Bounds what the consumer holds from each broker. A larger record still comes, on its own.
            Map.entry("fetch.max.bytes", 8 << 20),
            // A new partition and closing both wait for the fetch that is under way.
            Map.entry("fetch.max.wait.ms", 100),
            Map.entry("receive.buffer.bytes", -1));

    /** Records of one partition, perhaps none, and the position after them. */
    record Batch(List<ConsumerRecord<byte[], byte[]>> records, Position next) {}

    /** What one poll brought, and how much of the room it takes. */
    private record Haul(List<Batch> batches, int bytes) {}

    private final ClientSettings client;
    private final Cluster cluster;
    private final Thread thread = new Thread(this::run, "spaf-kafka-fetcher");
    private final BlockingQueue<Position> added = new LinkedBlockingQueue<>();
    private final Queue<Haul> fetched = new ConcurrentLinkedQueue<>();
    private final Semaphore room = new Semaphore(BYTES_AHEAD);
    private volatile @Nullable Throwable failure;

    /** The offset at which each partition last had nothing more to fetch. */
    private final Map<TopicPartition, Long> ends = new ConcurrentHashMap<>();

    // Only the reader's thread touches this.
    private int bytesWithReader;

    // Only the fetching thread touches these.
    private final Ration ration = new Ration();
    private final Map<TopicPartition, Position> reading = new HashMap<>();

    Fetcher(ClientSettings client, Cluster cluster) {
        this.client = client;
        this.cluster = cluster;
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    void add(Position position) {
        added.add(position);
    }

    /**
     * What is ready, in order, for a reader that is done with what it took before. A failure is thrown once everything
     * before it has been taken.
     */
    List<Batch> take() {
        room.release(bytesWithReader);
        Throwable failed = failure;
        Haul haul = fetched.poll();
        bytesWithReader = haul == null ? 0 : haul.bytes();
        if (haul == null && failed != null) {
            throw new SpafException(explain(failed), failed);
        }
        return haul == null ? List.of() : haul.batches();
    }

    /** Whether the broker had nothing after this offset when it last answered. */
    boolean endsAt(TopicPartition partition, long offset) {
        return Long.valueOf(offset).equals(ends.get(partition));
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join(CLOSE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try (Consumer<byte[], byte[]> consumer =
                client.open(DEFAULTS, all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), ration))) {
            try {
                while (!thread.isInterrupted()) {
                    takeOnAdded(consumer);
                    fetch(consumer);
                }
            } finally {
                // The consumer cannot say goodbye to the brokers while the thread is marked as interrupted.
                Thread.interrupted();
            }
        } catch (Throwable e) {
            failure = e;
        }
    }

    private void takeOnAdded(Consumer<byte[], byte[]> consumer) throws InterruptedException {
        List<Position> positions = new ArrayList<>();
        if (reading.isEmpty()) {
            positions.add(added.take());
        }
        added.drainTo(positions);
        if (positions.isEmpty()) {
            return;
        }
        Map<String, String> topicIds = new HashMap<>();
        for (Position position : positions) {
            String topic = position.partition().topic();
            if (!topicIds.computeIfAbsent(topic, this::topicId).equals(position.topicId())) {
                throw new SpafException("The topic " + topic + " is not the one that the saved positions are for: it"
                        + " was deleted and made again, or this is another cluster." + START_AFRESH);
            }
            reading.put(position.partition(), position);
        }
        consumer.assign(List.copyOf(reading.keySet()));
        positions.forEach(position -> consumer.seek(position.partition(), position.offset()));
    }

    private String topicId(String topic) {
        while (true) {
            try {
                return String.valueOf(cluster.describe(topic).topicId());
            } catch (RetriableException e) {
                LOG.warn("{} The job waits for it.", client.explain(e));
            }
        }
    }

    private void fetch(Consumer<byte[], byte[]> consumer) throws InterruptedException {
        ration.renew();
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
        List<Batch> batches = new ArrayList<>();
        for (Map.Entry<TopicPartition, Position> entry : reading.entrySet()) {
            Position from = entry.getValue();
            List<ConsumerRecord<byte[], byte[]>> records = polled.records(from.partition());
            int kept = Ration.kept(records);
            if (kept < records.size()) {
                consumer.seek(from.partition(), records.get(kept).offset());
                records = List.copyOf(records.subList(0, kept));
            }
            Position next = from.at(Math.min(from.end(), reached(consumer, from, records)));
            if (next.finished()) {
                records = records.stream()
                        .filter(record -> record.offset() < from.end())
                        .toList();
            }
            if (next.finished() || !next.equals(from)) {
                batches.add(new Batch(records, next));
                entry.setValue(next);
            }
            ends.put(from.partition(), consumer.currentLag(from.partition()).orElse(1) == 0 ? next.offset() : -1);
        }
        if (!batches.isEmpty()) {
            handOver(batches);
        }
        if (reading.values().removeIf(Position::finished)) {
            consumer.assign(List.copyOf(reading.keySet()));
        }
    }

    private void handOver(List<Batch> batches) throws InterruptedException {
        long size = 0;
        for (Batch batch : batches) {
            for (ConsumerRecord<byte[], byte[]> record : batch.records()) {
                size += RecordSize.of(record);
            }
        }
        int bytes = (int) Math.min(BYTES_AHEAD, Math.max(BYTES_AHEAD / POLLS_AHEAD, size));
        room.acquire(bytes);
        fetched.add(new Haul(batches, bytes));
    }

    /** The consumer's position also passes transaction markers and the gaps of compaction, which no record shows. */
    private static long reached(
            Consumer<byte[], byte[]> consumer, Position from, List<ConsumerRecord<byte[], byte[]>> records) {
        try {
            return consumer.position(from.partition(), Duration.ZERO);
        } catch (TimeoutException leaderIsChanging) {
            return records.isEmpty()
                    ? from.offset()
                    : records.get(records.size() - 1).offset() + 1;
        }
    }

    private String explain(Throwable failed) {
        if (failed instanceof OffsetOutOfRangeException gap) {
            Map.Entry<TopicPartition, Long> first =
                    gap.offsetOutOfRangePartitions().entrySet().iterator().next();
            return "Topic %s, partition %d no longer has offset %d: retention has deleted records that were not read,"
                            .formatted(first.getKey().topic(), first.getKey().partition(), first.getValue())
                    + " or the partition was cut short." + START_AFRESH;
        }
        if (failed instanceof OutOfMemoryError) {
            return "The heap has no room for what " + client + " has sent. Kafka sends a batch whole, so a reader needs"
                    + " four times the topic's max.message.bytes.";
        }
        return failed instanceof SpafException
                ? String.valueOf(failed.getMessage())
                : "Cannot read from " + client + ": " + failed;
    }
}
