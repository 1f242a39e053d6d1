package io.spaf.conformance.broker;

import io.spaf.conformance.broker.ChildJvm.Tuning;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * A real Kafka of one node, in a JVM of its own that ends with this one. It listens on loopback, takes records of
 * 16 MB, keeps them for ever, and creates a topic that is written to.
 *
 * <p>Its jars come from {@code kafka-broker/} in the folder that the system property {@code spaf.lib} names.
 */
public final class KafkaBroker extends LocalBroker {
    static final int MAX_BATCH_BYTES = 17 << 20;
    static final int PARTITIONS = 3;

    private final KafkaNode node;
    private final List<KafkaChannel> channels = new CopyOnWriteArrayList<>();

    private KafkaBroker(KafkaNode node, DataFolder folder) {
        super(node, folder);
        this.node = node;
    }

    /** Starts an empty broker on a free port, and returns once it answers. */
    public static KafkaBroker start() {
        return start(Map.of());
    }

    /**
     * As {@link #start()}, with other broker settings. The listener {@code CLIENT} is the one at {@link
     * #bootstrapServers()} and may be secured. {@code INTERNAL} and {@code CONTROLLER} must stay in plain text. Any
     * other name in {@code listener.security.protocol.map} gets an {@link #address} of its own.
     */
    public static KafkaBroker start(Map<String, String> settings) {
        return new KafkaBroker(
                new KafkaNode(Ports.free(), settings, Tuning.QUICK_START), DataFolder.temporary("kafka"));
    }

    /** As {@link #start()}, for a benchmark. It is slower to warm up, and then needs less CPU for each record. */
    public static KafkaBroker startForLoad() {
        return new KafkaBroker(new KafkaNode(Ports.free(), Map.of(), Tuning.HEAVY_LOAD), DataFolder.temporary("kafka"));
    }

    /** Starts a broker on the topics that the folder holds, if any. Closing leaves the folder as it is. */
    public static KafkaBroker start(int port, Path folder) {
        return new KafkaBroker(
                new KafkaNode(Ports.requireFree(port), Map.of(), Tuning.QUICK_START), DataFolder.kept(folder));
    }

    public String bootstrapServers() {
        return address(KafkaNode.CLIENT);
    }

    /** The host and port of a listener. */
    public String address(String listener) {
        return node.address(listener);
    }

    /** A new client, which the caller closes. */
    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", address(KafkaNode.INTERNAL)));
    }

    /** A topic of three partitions. */
    @Override
    public KafkaChannel channel(String name) {
        return channel(name, PARTITIONS, Map.of());
    }

    /** A topic with settings of its own, such as {@code cleanup.policy}. */
    public KafkaChannel channel(String name, int partitions, Map<String, String> settings) {
        String topic = name.replaceAll("[^A-Za-z0-9-]", "-") + "-"
                + UUID.randomUUID().toString().substring(0, 8);
        try (Admin admin = admin()) {
            admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
        KafkaChannel channel = new KafkaChannel(topic, bootstrapServers(), address(KafkaNode.INTERNAL));
        channels.add(channel);
        channel.awaitPartitions(partitions);
        return channel;
    }

    @Override
    public void close() {
        channels.forEach(KafkaChannel::close);
        channels.clear();
        super.close();
    }
}
