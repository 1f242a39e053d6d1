package io.spaf.samza;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.samza.Partition;
import org.apache.samza.config.Config;
import org.apache.samza.metrics.MetricsRegistry;
import org.apache.samza.system.IncomingMessageEnvelope;
import org.apache.samza.system.OutgoingMessageEnvelope;
import org.apache.samza.system.SystemAdmin;
import org.apache.samza.system.SystemConsumer;
import org.apache.samza.system.SystemFactory;
import org.apache.samza.system.SystemProducer;
import org.apache.samza.system.SystemStreamMetadata;
import org.apache.samza.system.SystemStreamMetadata.SystemStreamPartitionMetadata;
import org.apache.samza.system.SystemStreamPartition;
import org.jspecify.annotations.Nullable;

/**
 * Shows a job's streams to Samza as a system. Samza's own in-memory one never frees a message. These streams cannot be
 * read again, so their messages have no offsets. It is public only because Samza makes it by reflection.
 */
@SuppressWarnings("deprecation") // The deprecated methods are the ones that a factory must implement.
public final class InProcessSystem implements SystemFactory {
    static final String NAME = "spaf";

    @Override
    public SystemConsumer getConsumer(String name, Config config, MetricsRegistry registry) {
        return new Consumer(Worker.find(config));
    }

    @Override
    public SystemProducer getProducer(String name, Config config, MetricsRegistry registry) {
        return new Producer(Worker.find(config));
    }

    @Override
    public SystemAdmin getAdmin(String name, Config config) {
        return new Admin(Worker.find(config).tasks());
    }

    private record Consumer(Worker worker) implements SystemConsumer {
        @Override
        public Map<SystemStreamPartition, List<IncomingMessageEnvelope>> poll(
                Set<SystemStreamPartition> partitions, long timeout) {
            Map<SystemStreamPartition, List<IncomingMessageEnvelope>> found = new HashMap<>();
            worker.share().ifPresent(share -> {
                for (SystemStreamPartition partition : partitions) {
                    List<IncomingMessageEnvelope> messages = share.poll(partition);
                    if (!messages.isEmpty()) {
                        found.put(partition, messages);
                    }
                }
            });
            return found;
        }

        /** Samza calls this before it closes the tasks, of which some may be waiting for room. */
        @Override
        public void stop() {
            worker.share().ifPresent(share -> share.streams().abandon());
        }

        @Override
        public void register(SystemStreamPartition partition, String offset) {}

        @Override
        public void start() {}
    }

    private record Producer(Worker worker) implements SystemProducer {
        @Override
        public void send(String task, OutgoingMessageEnvelope envelope) {
            Partition receiver = new Partition((Integer) envelope.getPartitionKey());
            worker.share()
                    .orElseThrow()
                    .streams()
                    .send(new SystemStreamPartition(envelope.getSystemStream(), receiver), envelope.getMessage());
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

    private record Admin(Tasks tasks) implements SystemAdmin {
        private static final SystemStreamPartitionMetadata EMPTY = new SystemStreamPartitionMetadata("0", null, "0");

        @Override
        public Map<String, SystemStreamMetadata> getSystemStreamMetadata(Set<String> names) {
            return names.stream().collect(toMap(identity(), this::metadataOf));
        }

        @Override
        public Map<SystemStreamPartition, String> getOffsetsAfter(Map<SystemStreamPartition, String> offsets) {
            return offsets;
        }

        @Override
        public @Nullable Integer offsetComparator(String one, String other) {
            return null;
        }

        private SystemStreamMetadata metadataOf(String stream) {
            return new SystemStreamMetadata(
                    stream,
                    IntStream.range(0, tasks.readerOf(stream).parallelism())
                            .mapToObj(Partition::new)
                            .collect(toMap(identity(), partition -> EMPTY)));
        }
    }
}
