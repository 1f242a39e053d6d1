package io.spaf.samza;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import io.spaf.api.ConfigurationException;
import io.spaf.api.Headers;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.provider.Brokers;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import io.spaf.spi.Message;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

/** Jobs whose state is durable in Kafka. */
interface ChangelogCases extends MemoryStateCases {
    Config durableState();

    @Test
    default void aWindowIsNotForgottenWhileItsResultIsOnItsWay() {
        rig().set(durableState());
        MemoryLog input = new MemoryLog().append("p0", new Message<>("k", "", 1_000, Headers.NONE));
        MemoryOutput output = new MemoryOutput();
        Shared<AtomicBoolean> failing = rig().share(new AtomicBoolean(true));
        Shared<CountDownLatch> arrived = rig().share(new CountDownLatch(1));
        Shared<CountDownLatch> release = rig().share(new CountDownLatch(1));
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", rig().endless(input), EventTime.ofTimestamps(Duration.ZERO))
                .groupByKey()
                .window(Windows.tumbling(Duration.ofSeconds(10)))
                .dropLate()
                .count()
                .named("Count")
                .peek((window, count) -> {
                    if (failing.get().get()) {
                        arrived.get().countDown();
                        release.get().await();
                        throw new IOException("crash");
                    }
                })
                .named("Hold")
                .to("Out", rig().sink(output));
        Topology topology = pipeline.toTopology().rebalance("Count", "Hold");

        Job first = rig().start(topology);
        try {
            Rig.await().until(() -> input.committed() == 1);
            input.append("p0", new Message<>("k", "", 20_000, Headers.NONE));
            Rig.await().until(() -> arrived.get().getCount() == 0);
            Rig.await().during(Duration.ofMillis(1500)).until(() -> input.committed() == 1);
        } finally {
            release.get().countDown();
        }
        assertThatThrownBy(first::await).isInstanceOf(JobFailedException.class);

        failing.get().set(false);
        rig().start(topology);
        Rig.await().until(() -> input.committed() == 2);
        assertThat(output.values()).containsExactly(1L);
    }

    @Test
    default void aCheckpointThatACrashLeftHalfWrittenIsIgnored() {
        MemoryLog input = MemoryLog.of("a");
        MemoryOutput output = new MemoryOutput();
        Topology topology = saveSomeState(input, output);
        String topic = topics().get(0);
        Map<String, Object> settings =
                Map.of("bootstrap.servers", Brokers.kafka().bootstrapServers(), "transactional.id", topic);
        var crashed = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        crashed.initTransactions();
        crashed.beginTransaction();
        crashed.send(new ProducerRecord<>(topic, EntryKey.common("Count", 0).encode(), new byte[] {-1}));
        crashed.flush();
        crashed.close(Duration.ZERO);

        input.append("p0", List.of("b"));
        rig().start(topology);

        Rig.await().until(() -> input.committed() == 2);
        assertThat(output.values()).last().isEqualTo(2L);
    }

    @Test
    default void aKeyWhoseStateIsLargerThanKafkasUsualLimitSurvivesAStop() {
        rig().set(durableState());
        MemoryLog input = MemoryLog.of("x".repeat(3_000_000));
        MemoryOutput output = new MemoryOutput();
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", rig().<String, String>endless(input))
                .groupBy((key, value) -> "all")
                .reduce(String::concat)
                .named("Text")
                .mapValues(String::length)
                .to("Out", rig().sink(output));
        Job first = rig().start(pipeline.toTopology());
        Rig.await().until(() -> input.committed() == 1);
        first.stop();

        input.append("p0", List.of("y"));
        rig().start(pipeline.toTopology());

        Rig.await().until(() -> input.committed() == 2);
        assertThat(output.values()).last().isEqualTo(3_000_001);
    }

    @Test
    default void aRunWhoseChangelogIsGoneOrEmptiedDoesNotStart() throws Exception {
        Topology topology = saveSomeState(MemoryLog.of("a"), new MemoryOutput());
        List<String> topics = topics();
        try (Admin admin = Brokers.kafka().admin()) {
            admin.deleteTopics(topics).all().get();
            Rig.await().until(() -> topics().isEmpty());
            assertStartRefused(topology, topics.get(0), "is missing");

            admin.createTopics(List.of(new NewTopic(topics.get(0), 1, (short) 1)))
                    .all()
                    .get();
            Rig.await().until(() -> !topics().isEmpty());
            assertStartRefused(topology, topics.get(0), "has lost records");
        }
    }

    @Test
    default void aBoundedRunWithAChangelogResumesOnlyWithItAndDeletesItAtTheEnd() {
        rig().set(durableState());
        MemoryLog input = MemoryLog.ofNumbers(20_000, 1);
        MemoryOutput total = new MemoryOutput();
        Shared<AtomicBoolean> slow = rig().share(new AtomicBoolean(true));
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", rig().bounded(input))
                .peek((key, value) -> Thread.sleep(slow.get().get() ? 5 : 0))
                .groupBy((key, value) -> "all")
                .count()
                .to("Total", rig().sink(total));
        Job first = rig().start(pipeline.toTopology());
        Rig.await().until(() -> input.committed() > 0);
        first.stop();
        assertThat(topics()).hasSize(1);

        rig().set("context.samza.kafka = null");
        assertStartRefused(pipeline.toTopology(), "context.samza.kafka is not set");

        rig().set(durableState());
        slow.get().set(false);
        rig().run(pipeline.toTopology());
        assertThat(total.values()).last().isEqualTo(20_000L);
        Rig.await().until(() -> topics().isEmpty());
    }

    @Test
    default void durableStateByKeyIsRefusedUntilCountingTwiceIsAccepted() {
        rig().set(durableState().withoutPath("context.guarantee"));
        assertStartRefused(counting(rig().endless(new MemoryLog()), new MemoryOutput()), "at-least-once", "'Count'");
    }

    @Test
    default void aChangelogThatCannotBeReachedStopsTheStartAndGivesAwayNoSecret() throws IOException {
        Topology topology = counting(rig().endless(new MemoryLog()), new MemoryOutput());
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
            String servers = "127.0.0.1:" + silent.getLocalPort();
            rig().set("""
                    context.guarantee = at-least-once
                    context.samza.kafka {
                      bootstrap-servers = "%s"
                      properties { default.api.timeout.ms = 300, request.timeout.ms = 300 }
                    }""".formatted(servers));
            assertStartRefused(topology, servers, "context.samza.kafka", "does not answer");

            rig().set("""
                    context.samza.kafka.properties {
                      security.protocol = SASL_PLAINTEXT
                      sasl.mechanism = PLAIN
                      sasl.jaas.config = "Module required password=two hunter2;"
                    }""");
            StringWriter trace = new StringWriter();
            assertThatThrownBy(() -> rig().start(topology))
                    .isInstanceOf(ConfigurationException.class)
                    .satisfies(error -> error.printStackTrace(new PrintWriter(trace)));
            assertThat(trace.toString()).contains("JAAS").doesNotContain("hunter2");
        }
    }

    @Test
    default void aChangelogTakesALoginAsASourceDoes() {
        try (KafkaBroker secured = KafkaBroker.start(Map.of(
                "listener.security.protocol.map",
                "CLIENT:SASL_PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "listener.name.client.sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.client.plain.sasl.jaas.config",
                PlainLoginModule.class.getName() + " required user_job=right;"))) {
            rig().set("""
                    context.guarantee = at-least-once
                    context.samza.kafka { bootstrap-servers = "%s", username = job, password = hunter2 }
                    """.formatted(secured.bootstrapServers()));
            MemoryOutput output = new MemoryOutput();
            Topology topology = counting(rig().bounded(MemoryLog.of("a", "b")), output);
            assertThatThrownBy(() -> rig().start(topology))
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageContainingAll("context.samza.kafka", "Authentication failed")
                    .hasMessageNotContaining("hunter2");

            rig().set("context.samza.kafka.password = right");
            rig().run(topology);
            assertThat(output.values()).last().isEqualTo(2L);
        }
    }

    private Topology saveSomeState(MemoryLog input, MemoryOutput output) {
        rig().set(durableState());
        Topology topology = counting(rig().endless(input), output);
        Job job = rig().start(topology);
        Rig.await().until(() -> input.committed() == 1);
        job.stop();
        return topology;
    }

    private void assertStartRefused(Topology topology, String... why) {
        assertThatThrownBy(() -> rig().start(topology))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(why);
    }

    /** The topics of this test's application. */
    private List<String> topics() {
        String prefix = "spaf-" + rig().config().getString("application.name");
        try (Admin admin = Brokers.kafka().admin()) {
            return admin.listTopics().names().toCompletionStage().toCompletableFuture().join().stream()
                    .filter(name -> name.startsWith(prefix))
                    .toList();
        }
    }
}
