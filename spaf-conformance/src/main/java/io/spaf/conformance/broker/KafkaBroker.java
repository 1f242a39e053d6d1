package io.spaf.conformance.broker;

import static io.spaf.conformance.broker.Ports.LOOPBACK;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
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
public final class KafkaBroker implements Broker {
    static final int MAX_BATCH_BYTES = 17 << 20;

    private static final int PARTITIONS = 3;
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("process.roles", "broker,controller"),
            Map.entry("node.id", "1"),
            Map.entry("controller.listener.names", "CONTROLLER"),
            Map.entry("inter.broker.listener.name", "INTERNAL"),
            Map.entry("listener.security.protocol.map", "CLIENT:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT"),
            Map.entry("num.partitions", String.valueOf(PARTITIONS)),
            Map.entry("message.max.bytes", String.valueOf(MAX_BATCH_BYTES)),
            Map.entry("log.retention.ms", "-1"),
            Map.entry("offsets.topic.replication.factor", "1"),
            Map.entry("offsets.topic.num.partitions", "1"),
            Map.entry("transaction.state.log.replication.factor", "1"),
            Map.entry("transaction.state.log.min.isr", "1"),
            Map.entry("transaction.state.log.num.partitions", "1"),
            Map.entry("group.initial.rebalance.delay.ms", "0"),
            // The rest keep it small, and quick to start and stop.
            Map.entry("log.cleaner.dedupe.buffer.size", String.valueOf(4 << 20)),
            Map.entry("broker.heartbeat.interval.ms", "250"),
            Map.entry("num.network.threads", "2"),
            Map.entry("num.io.threads", "4"));

    private final int port;
    private final int internalPort = Ports.free();
    private final DataFolder folder;
    private final ProcessBuilder command;
    private final List<KafkaChannel> channels = new CopyOnWriteArrayList<>();
    private volatile ChildProcess process;

    private KafkaBroker(int port, DataFolder folder, Map<String, String> overrides) {
        this.port = port;
        this.folder = folder;
        Path file = folder.resolve("broker.properties");
        command = ChildJvm.command("kafka-broker", KafkaMain.class, file.toString());
        write(file, overrides);
        process = launch();
    }

    /** Starts an empty broker on a free port, and returns once it answers. */
    public static KafkaBroker start() {
        return start(Map.of());
    }

    /**
     * As {@link #start()}, with other broker settings. The listener {@code CLIENT} is the one at {@link
     * #bootstrapServers()} and may be secured. {@code INTERNAL} and {@code CONTROLLER} must stay in plain text.
     */
    public static KafkaBroker start(Map<String, String> settings) {
        return start(Ports.free(), DataFolder.temporary("kafka"), settings);
    }

    /** Starts a broker on the topics that the folder holds, if any. Closing leaves the folder as it is. */
    public static KafkaBroker start(int port, Path folder) {
        return start(Ports.requireFree(port), DataFolder.kept(folder), Map.of());
    }

    private static KafkaBroker start(int port, DataFolder folder, Map<String, String> settings) {
        try {
            KafkaBroker broker = new KafkaBroker(port, folder, settings);
            Runtime.getRuntime().addShutdownHook(new Thread(broker::end, "kafka-broker-end"));
            return broker;
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    public String bootstrapServers() {
        return LOOPBACK + ":" + port;
    }

    /** A new client, which the caller closes. */
    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", internalAddress()));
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
        KafkaChannel channel = new KafkaChannel(topic, bootstrapServers(), internalAddress());
        channels.add(channel);
        channel.awaitPartitions(partitions);
        return channel;
    }

    @Override
    public void restart() {
        whileDown(() -> {});
    }

    /** Stops the broker, does something, and starts the broker again. */
    public void whileDown(Runnable action) {
        process.stop();
        try {
            action.run();
        } finally {
            process = launch();
        }
    }

    /** Blocks until the broker's process has ended, and returns its exit status. */
    public int waitFor() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        channels.forEach(KafkaChannel::close);
        channels.clear();
        end();
    }

    private synchronized void end() {
        if (folder.temporary()) {
            process.kill();
        } else {
            process.stop();
        }
        folder.close();
    }

    private String internalAddress() {
        return LOOPBACK + ":" + internalPort;
    }

    /** Kafka opens its ports last, once it is ready for requests. */
    private ChildProcess launch() {
        return ChildProcess.start(
                "Kafka",
                command,
                folder.resolve("broker.log"),
                () -> Ports.answers(internalPort) && Ports.answers(port));
    }

    private void write(Path file, Map<String, String> overrides) {
        String controller = LOOPBACK + ":" + Ports.free();
        String listeners = "CLIENT://" + bootstrapServers() + ",INTERNAL://" + internalAddress();
        Properties settings = new Properties();
        settings.putAll(SETTINGS);
        settings.setProperty("listeners", listeners + ",CONTROLLER://" + controller);
        settings.setProperty("advertised.listeners", listeners);
        settings.setProperty("controller.quorum.voters", "1@" + controller);
        settings.setProperty("log.dirs", folder.resolve("topics").toString());
        settings.putAll(overrides);
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, "Written anew at each start");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
