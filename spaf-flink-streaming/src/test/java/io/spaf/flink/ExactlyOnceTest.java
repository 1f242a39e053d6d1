package io.spaf.flink;

import static io.spaf.conformance.connector.Connectors.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.api.Job;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.RelayProcess;
import io.spaf.conformance.provider.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The output is read as a {@code read_committed} consumer sees it. */
class ExactlyOnceTest {
    private static final KafkaBroker BROKER = KafkaBroker.start();

    private final KafkaChannel in = BROKER.channel("in");
    private final KafkaChannel out = BROKER.channel("out");
    private Rig rig;
    private int sent;

    @BeforeEach
    void askForExactlyOnce(@TempDir Path folder) {
        rig = new Rig(folder, ConfigFactory.parseString("context.guarantee = exactly-once"));
    }

    @AfterEach
    void stopJobs() {
        rig.close();
    }

    @AfterAll
    static void stopBroker() {
        BROKER.close();
    }

    @Test
    void killsRescalingAndABrokerRestartLoseNothingAndRepeatNothing() throws IOException {
        rig.set("context.checkpoint.interval = 50ms");
        for (int parallelism : new int[] {3, 1}) {
            rig.set("context.parallelism = " + parallelism);
            try (RelayProcess relay = new RelayProcess(rig, in.source(), out.sink())) {
                feedUntilMoreShows(relay);
                send(50_000);
                relay.kill();
            }
        }

        rig.set("context.parallelism = 2");
        try (RelayProcess relay = new RelayProcess(rig, in.source(), out.sink())) {
            feedUntilMoreShows(relay);
            send(50_000);
            BROKER.restart();
            send(1000);
            relay.await(() -> out.received().size() >= sent);
            relay.signal();
            assertThat(relay.awaitExit()).as(relay.errors()).isZero();
        }
        assertEachShowsOnce();
    }

    @Test
    void aStopCommitsAndItsCheckpointCannotBeResumedWithoutTheGuarantee() {
        rig.set("context.checkpoint.interval = 1h");
        Topology copy = copy(source(in.source()), sink(out.sink()));
        assertThatThrownBy(() -> rig.start(copy)).hasMessageContaining("transaction.timeout.ms");

        rig.set("context.checkpoint.interval = 7m");
        for (int round = 0; round < 2; round++) {
            Job job = rig.start(copy);
            send(100);
            Rig.await().until(() -> job.metrics().get("Out").recordsIn() == 100);
            job.stop();
            assertEachShowsOnce();
        }

        rig.set("context.guarantee = at-least-once");
        assertThatThrownBy(() -> rig.start(copy)).hasMessageContainingAll("'Out'", "exactly-once");
    }

    @Test
    void aBoundedJobCommitsAsItEnds() {
        rig.set("context { checkpoint.interval = 7m, parallelism = 4 }");
        send(1000);

        rig.run(copy(source(ConfigFactory.parseString("bounded = true").withFallback(in.source())), sink(out.sink())));

        assertEachShowsOnce();
    }

    @Test
    void otherSourcesAndSinksAreRefusedWithWhatWorks() {
        assertThatThrownBy(() -> rig.start(copy(rig.bounded(MemoryLog.of("a")), sink(out.sink()))))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(
                        "context.guarantee", "'In' is a memory source", "kafka sources to kafka sinks");
        assertThatThrownBy(() -> rig.start(copy(source(in.source()), rig.sink(new MemoryOutput()))))
                .hasMessageContaining("'Out' is a memory sink");

        rig.set("context.on-error = dead-letter, dead-letter.type = console");
        assertThatThrownBy(() -> rig.start(copy(source(in.source()), sink(out.sink()))))
                .hasMessageContainingAll("dead letters of", "is a console sink");
    }

    @Test
    void deadLettersCommitWithTheOutput() {
        KafkaChannel dead = BROKER.channel("dead");
        rig.set(dead.sink().atKey("dead-letter"));
        rig.set("context { on-error = dead-letter, checkpoint.interval = 7m }");
        in.send(List.of("good", "bad"));
        Job job = rig.start(new Topology()
                .setSource("In", source(in.source()))
                .addProcessor("Check", (key, value, next) -> {
                    if (value.equals("bad")) {
                        throw new IllegalArgumentException("It is bad");
                    }
                    next.collect(key, value);
                })
                .setSink("Out", sink(out.sink())));
        Rig.await()
                .until(() -> job.metrics().get("Check").deadLetters() == 1
                        && job.metrics().get("Out").recordsIn() == 1);
        assertThat(dead.received()).isEmpty();

        job.stop();

        Rig.await().until(() -> out.received().size() + dead.received().size() == 2);
        assertThat(dead.received()).singleElement().asString().contains("It is bad");
    }

    private void feedUntilMoreShows(RelayProcess relay) {
        int before = sent;
        relay.await(() -> {
            send(200);
            return out.received().size() > before;
        });
    }

    private void send(int count) {
        in.send(numbered(sent, sent + count));
        sent += count;
    }

    private void assertEachShowsOnce() {
        Rig.await().until(() -> out.received().size() >= sent);
        assertThat(out.received().size()).isEqualTo(sent);
        assertThat(out.received().stream().sorted().toList().equals(numbered(0, sent)))
                .as("every record shows")
                .isTrue();
    }

    private static Topology copy(Source<Object, Object> source, Sink<Object, Object> sink) {
        return new Topology().setSource("In", source).setSink("Out", sink);
    }

    private static Source<Object, Object> source(Config block) {
        return StreamProcessing.createSource(block.atKey("source"));
    }

    private static Sink<Object, Object> sink(Config block) {
        return StreamProcessing.createSink(block.atKey("sink"));
    }
}
