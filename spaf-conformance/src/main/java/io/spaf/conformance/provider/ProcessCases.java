package io.spaf.conformance.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.broker.Broker;
import io.spaf.conformance.broker.Channel;
import io.spaf.conformance.broker.RabbitBroker;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Jobs in a process of their own, over real files and brokers. */
interface ProcessCases extends Cases {
    int RECORDS = 200_000;

    @Test
    @Capability("No record lost after `kill -9`")
    default void killedBetweenFilesNothingIsLostAndNoLineIsTorn() throws IOException {
        assertSurvivesAKill(
                "file",
                new FolderChannel(rig().folder().resolve("in")),
                new FolderChannel(rig().folder().resolve("out")));
    }

    @Test
    @Capability("No record lost after `kill -9`")
    default void killedBetweenKafkaTopicsNothingIsLost() throws IOException {
        assertSurvivesAKill(
                "kafka", Brokers.kafka().channel("in"), Brokers.kafka().channel("out"));
    }

    @Test
    @Capability("No record lost when the broker restarts")
    default void aKafkaRestartMidRunLosesNothing() throws IOException {
        assertSurvivesARestart("kafka", Brokers.kafka());
    }

    @Test
    @Capability("No record lost after `kill -9`")
    default void killedBetweenRabbitQueuesNothingIsLost() throws IOException {
        assertSurvivesAKill(
                "rabbitmq", Brokers.rabbit().channel("in"), Brokers.rabbit().channel("out"));
    }

    @Test
    @Capability("No record lost when the broker restarts")
    default void aRabbitRestartMidRunLosesNothing() throws IOException {
        assumeTrue(RabbitBroker.startsReal(), "RabbitMQ is not installed, and Qpid keeps messages only in memory");
        assertSurvivesARestart("rabbitmq", Brokers.rabbit());
    }

    @Test
    @Capability("Bounded jobs end, and the JVM exits")
    default void threeLinesGoThroughOnLoopbackOnlyAndTheJvmExits() throws IOException {
        Config console = ConfigFactory.parseString("type = console");
        try (RelayProcess relay = new RelayProcess(rig(), console, console)) {
            try (OutputStream in = relay.input()) {
                in.write("one\ntwo\n".getBytes(UTF_8));
                in.flush();
                relay.await(() -> relay.output().size() == 2);
                assertThat(relay.listeners()).allMatch(InetAddress::isLoopbackAddress);
                in.write("three".getBytes(UTF_8));
            }

            assertThat(relay.awaitExit()).as(relay.errors()).isZero();
            assertThat(relay.output()).containsExactlyInAnyOrder("one", "two", "three");
        }
    }

    @Test
    @Capability("A clean stop, and a restart that resumes")
    default void aSignalFlushesCommitsAndExits() throws IOException {
        rig().set("context.checkpoint.interval = 1h");
        Channel in = new FolderChannel(rig().folder().resolve("in"));
        Channel out = new FolderChannel(rig().folder().resolve("out"));
        for (int round = 1; round <= 2; round++) {
            int total = round * 1000;
            in.send(lines(total - 1000, total));
            try (RelayProcess relay = new RelayProcess(rig(), in.source(), out.sink(), Relay.announcing(total - 1))) {
                relay.await(relay::announced);
                relay.signal();

                assertThat(relay.awaitExit()).as(relay.errors()).isZero();
            }
            assertThat(out.received().stream().sorted()).isEqualTo(lines(0, total));
        }
    }

    /** The first part lets checkpoints complete. The kill comes in the second, with records in flight everywhere. */
    private void assertSurvivesAKill(String name, Channel in, Channel out) throws IOException {
        int firstPart = RECORDS / 4;
        in.send(lines(0, firstPart));
        try (RelayProcess relay = new RelayProcess(rig(), in.source(), out.sink(), Relay.hangingAt(RECORDS * 3 / 4))) {
            relay.await(() -> out.received().size() >= firstPart);
            in.send(lines(firstPart, RECORDS));
            relay.await(relay::announced);
            relay.kill();
        }
        assertThat(new HashSet<>(out.received())).hasSizeLessThan(RECORDS);

        try (RelayProcess relay = new RelayProcess(rig(), in.source(), out.sink())) {
            assertAllArrive(name + ", kill -9", relay, out);
        }
    }

    private void assertSurvivesARestart(String name, Broker broker) throws IOException {
        Channel in = broker.channel("in");
        Channel out = broker.channel("out");
        in.send(lines(0, RECORDS));
        try (RelayProcess relay = new RelayProcess(rig(), in.source(), out.sink(), Relay.hangingAt(RECORDS / 4))) {
            relay.await(relay::announced);
            broker.restart();
            relay.release();
            assertAllArrive(name + ", broker restart", relay, out);
        }
    }

    private static void assertAllArrive(String trial, RelayProcess relay, Channel out) {
        Set<String> sent = new HashSet<>(lines(0, RECORDS));
        relay.await(() -> {
            List<String> received = out.received();
            return received.size() >= RECORDS && new HashSet<>(received).containsAll(sent);
        });
        relay.signal();
        assertThat(relay.awaitExit()).as(relay.errors()).isZero();

        List<String> received = out.received();
        assertThat(received.stream().filter(line -> !sent.contains(line)))
                .as("torn lines")
                .isEmpty();
        System.out.printf("%s: %d records, 0 lost, %d duplicated%n", trial, RECORDS, received.size() - RECORDS);
    }

    private static List<String> lines(int from, int to) {
        return IntStream.range(from, to).mapToObj(Relay::line).toList();
    }
}
