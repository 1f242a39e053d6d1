package io.spaf.conformance.broker;

import static io.spaf.conformance.broker.Ports.LOOPBACK;
import static java.util.stream.Collectors.joining;

import io.spaf.conformance.broker.ChildJvm.Tuning;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/** Kafka as its own broker and controller. */
final class KafkaNode implements Server {
    static final String CLIENT = "CLIENT";
    static final String INTERNAL = "INTERNAL";

    private static final String CONTROLLER = "CONTROLLER";
    private static final String PROTOCOLS = "listener.security.protocol.map";
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("process.roles", "broker,controller"),
            Map.entry("node.id", "1"),
            Map.entry("controller.listener.names", CONTROLLER),
            Map.entry("inter.broker.listener.name", INTERNAL),
            Map.entry(PROTOCOLS, "CLIENT:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT"),
            Map.entry("num.partitions", String.valueOf(KafkaBroker.PARTITIONS)),
            Map.entry("message.max.bytes", String.valueOf(KafkaBroker.MAX_BATCH_BYTES)),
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

    private final Properties settings = new Properties();
    private final Map<String, Integer> ports = new HashMap<>();
    private final Tuning tuning;

    KafkaNode(int port, Map<String, String> overrides, Tuning tuning) {
        this.tuning = tuning;
        settings.putAll(SETTINGS);
        settings.putAll(overrides);
        for (String listener : settings.getProperty(PROTOCOLS).split(":\\w+,?", 0)) {
            ports.put(listener, listener.equals(CLIENT) ? port : Ports.free());
        }
        settings.putIfAbsent("listeners", listeners(ports.keySet().stream()));
        settings.putIfAbsent(
                "advertised.listeners", listeners(ports.keySet().stream().filter(name -> !name.equals(CONTROLLER))));
        settings.putIfAbsent("controller.quorum.voters", "1@" + address(CONTROLLER));
    }

    String address(String listener) {
        return LOOPBACK + ":" + Objects.requireNonNull(ports.get(listener), "There is no such listener");
    }

    /** Kafka opens its ports last, once it is ready for requests. */
    @Override
    public ChildProcess launch(DataFolder folder) throws IOException {
        Path file = folder.resolve("broker.properties");
        settings.putIfAbsent("log.dirs", folder.resolve("topics").toString());
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, "Written anew at each start");
        }
        return ChildProcess.start(
                "Kafka",
                ChildJvm.command(tuning, "kafka-broker", KafkaMain.class, file.toString()),
                folder.resolve("broker.log"),
                () -> ports.values().stream().allMatch(Ports::answers));
    }

    private String listeners(Stream<String> names) {
        return names.map(name -> name + "://" + address(name)).collect(joining(","));
    }
}
