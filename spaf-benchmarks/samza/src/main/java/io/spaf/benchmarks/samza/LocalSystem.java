package io.spaf.benchmarks.samza;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import io.spaf.benchmarks.work.Customers;
import io.spaf.benchmarks.work.Task;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.samza.Partition;
import org.apache.samza.config.Config;
import org.apache.samza.metrics.MetricsRegistry;
import org.apache.samza.system.IncomingMessageEnvelope;
import org.apache.samza.system.OutgoingMessageEnvelope;
import org.apache.samza.system.StreamSpec;
import org.apache.samza.system.SystemAdmin;
import org.apache.samza.system.SystemConsumer;
import org.apache.samza.system.SystemFactory;
import org.apache.samza.system.SystemProducer;
import org.apache.samza.system.SystemStreamMetadata;
import org.apache.samza.system.SystemStreamMetadata.SystemStreamPartitionMetadata;
import org.apache.samza.system.SystemStreamPartition;
import org.jspecify.annotations.Nullable;

/**
 * Generates the streams of numbers and rows, and carries a job's one {@code partitionBy} in queues. That spares Samza
 * the trip through Kafka. Its own in-memory system frees no message, and cannot be read while another thread writes.
 */
@SuppressWarnings("deprecation") // The deprecated methods are the ones that a factory must implement.
public final class LocalSystem implements SystemFactory {
    static final String NUMBERS = "numbers";
    static final String ROWS = "rows";

    /** How many records a poll generates, and how many may be queued before it generates none. */
    private static final int BATCH = 500;

    private static final long ROWS_EACH = Customers.COUNT / Task.PARALLELISM;
    private static final List<BlockingQueue<IncomingMessageEnvelope>> SHUFFLE =
            Stream.<BlockingQueue<IncomingMessageEnvelope>>generate(LinkedBlockingQueue::new)
                    .limit(Task.PARALLELISM)
                    .toList();

    @Override
    public SystemConsumer getConsumer(String name, Config config, MetricsRegistry registry) {
        return new Consumer(config.getLong("systems." + name + ".records") / Task.PARALLELISM, new HashMap<>());
    }

    @Override
    public SystemProducer getProducer(String name, Config config, MetricsRegistry registry) {
        return new Producer();
    }

    @Override
    public SystemAdmin getAdmin(String name, Config config) {
        return new Admin();
    }

    private record Consumer(long numbersEach, Map<SystemStreamPartition, Long> offsets) implements SystemConsumer {
        @Override
        public Map<SystemStreamPartition, List<IncomingMessageEnvelope>> poll(
                Set<SystemStreamPartition> partitions, long timeout) {
            return partitions.stream().collect(toMap(identity(), this::poll));
        }

        private List<IncomingMessageEnvelope> poll(SystemStreamPartition from) {
            int partition = from.getPartition().getPartitionId();
            List<IncomingMessageEnvelope> messages = new ArrayList<>();
            switch (from.getStream()) {
                case NUMBERS -> {
                    if (SHUFFLE.stream().allMatch(queue -> queue.size() < BATCH)) {
                        generate(from, numbersEach, partition * numbersEach, 1, messages);
                    }
                }
                case ROWS -> generate(from, ROWS_EACH, partition, Task.PARALLELISM, messages);
                default -> SHUFFLE.get(partition).drainTo(messages);
            }
            return messages;
        }

        private void generate(
                SystemStreamPartition from, long count, long first, long step, List<IncomingMessageEnvelope> messages) {
            long start = offsets.getOrDefault(from, 0L);
            long end = Math.min(count, start + BATCH);
            for (long offset = start; offset < end; offset++) {
                messages.add(new IncomingMessageEnvelope(from, Long.toString(offset), null, first + offset * step));
            }
            if (start < end && end == count) {
                messages.add(IncomingMessageEnvelope.buildWatermarkEnvelope(from, Long.MAX_VALUE));
            }
            offsets.put(from, end);
        }

        @Override
        public void register(SystemStreamPartition partition, String offset) {}

        @Override
        public void start() {}

        @Override
        public void stop() {}
    }

    private record Producer() implements SystemProducer {
        /** A record goes by its key, which is a serialised long. A watermark names its partition. */
        @Override
        public void send(String task, OutgoingMessageEnvelope sent) {
            long key = sent.getPartitionKey() instanceof Integer named
                    ? named
                    : ByteBuffer.wrap((byte[]) sent.getKey()).getLong();
            int partition = Math.floorMod(key, Task.PARALLELISM);
            SystemStreamPartition to = new SystemStreamPartition(sent.getSystemStream(), new Partition(partition));
            SHUFFLE.get(partition).add(new IncomingMessageEnvelope(to, null, sent.getKey(), sent.getMessage()));
        }

        @Override
        public void register(String task) {}

        @Override
        public void start() {}

        @Override
        public void flush(String task) {}

        @Override
        public void stop() {}
    }

    private record Admin() implements SystemAdmin {
        /** The newest offset matters only for the rows, which are read up to it before anything else. */
        private static final SystemStreamPartitionMetadata OFFSETS =
                new SystemStreamPartitionMetadata("0", "" + (ROWS_EACH - 1), "" + ROWS_EACH);

        @Override
        public Map<String, SystemStreamMetadata> getSystemStreamMetadata(Set<String> streams) {
            Map<Partition, SystemStreamPartitionMetadata> partitions = IntStream.range(0, Task.PARALLELISM)
                    .mapToObj(Partition::new)
                    .collect(toMap(identity(), partition -> OFFSETS));
            return streams.stream().collect(toMap(identity(), stream -> new SystemStreamMetadata(stream, partitions)));
        }

        @Override
        public Map<SystemStreamPartition, String> getOffsetsAfter(Map<SystemStreamPartition, String> offsets) {
            return offsets;
        }

        @Override
        public @Nullable Integer offsetComparator(@Nullable String one, @Nullable String other) {
            return one == null || other == null ? null : Long.compare(Long.parseLong(one), Long.parseLong(other));
        }

        @Override
        public boolean createStream(StreamSpec stream) {
            return true;
        }

        @Override
        public void validateStream(StreamSpec stream) {}
    }
}
