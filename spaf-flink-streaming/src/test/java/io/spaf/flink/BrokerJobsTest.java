package io.spaf.flink;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.numbered;
import static io.spaf.conformance.provider.Brokers.kafka;
import static io.spaf.conformance.provider.Brokers.rabbit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Element;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Sink;
import io.spaf.api.Source;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import io.spaf.conformance.broker.Channel;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.broker.RabbitChannel;
import io.spaf.conformance.connector.Connectors;
import io.spaf.conformance.connector.Reading;
import io.spaf.conformance.provider.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs between real brokers, for what the connectors' own tests can show only half of. */
class BrokerJobsTest {
    private static final List<String> GOOD_BAD_GOOD = List.of("1", "{oops", "3");

    @AutoClose
    private Rig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new Rig(folder, ConfigFactory.empty());
    }

    @Test
    void anUndecodableKafkaRecordFailsTheJobWithItsPlace() {
        KafkaChannel in = kafka().channel("in", 1, Map.of());
        in.send(GOOD_BAD_GOOD);
        assertThatThrownBy(() -> rig.run(copy(in, kafka().channel("out").sink(), "format = json")))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("topic " + in.topic() + ", partition 0, offset 1");
    }

    @Test
    void undecodableAndOversizeKafkaRecordsBecomeDeadLetters() {
        assertDeadLetters(
                kafka().channel("in", 1, Map.of()),
                kafka().channel("out", 1, Map.of("max.message.bytes", "1048576")),
                "",
                kafka().channel("letters"));
    }

    @Test
    void undecodableAndOversizeRabbitMessagesBecomeDeadLettersAndTheQueueDrains() {
        RabbitChannel in = rabbit().channel("in");
        assertDeadLetters(in, rabbit().channel("out"), "max-record-size = 1MiB", rabbit().channel("letters"));
        assertThat(in.received()).isEmpty();
    }

    @Test
    void aRoutingKeyThatIsBoundToNothingFailsTheJobAndLeavesTheInputInItsQueue() {
        RabbitChannel in = rabbit().channel("in");
        in.send(List.of("a"));
        sendLettersTo(rabbit().channel("letters"));
        Config nowhere = with(in.sink(), "queue = null, exchange = amq.direct, routing-key = unbound");
        assertThatThrownBy(() -> rig.run(copy(in, nowhere, ""))).hasStackTraceContaining("routing key 'unbound'");
        Rig.await().until(() -> in.waiting() == 1);
    }

    @Test
    void windowsFireWhenOnlyOneOfThreePartitionsHasData() throws IOException {
        KafkaChannel in = kafka().channel("in");
        KafkaChannel out = kafka().channel("out");
        Connectors.write(
                Connectors.sink(in.sink()),
                Stream.of("1000", "2000", "100000")
                        .map(time -> message("k", time))
                        .toList());
        rig.start(counting(source(in, "idle-timeout = 500ms"), out));
        Rig.await().untilAsserted(() -> assertThat(out.received()).containsExactly("2"));
    }

    @Test
    void aTableIsReadWholeThoughItsGroupHasOffsets() throws IOException {
        KafkaChannel table = kafka().channel("table");
        KafkaChannel out = kafka().channel("out");
        List<String> keys = numbered(0, 10);
        Connectors.write(
                Connectors.sink(table.sink()),
                keys.stream().map(key -> message(key, key)).toList());
        String grouped = "bounded = true, group-id = " + table.topic();
        try (Reading earlier = Reading.of(source(table, grouped).connector())) {
            earlier.take(6);
            earlier.commit();
        }
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", source(table, "bounded = true"))
                .groupByKey()
                .join(
                        pipeline.from("Table", source(table, grouped))
                                .groupByKey()
                                .toTable(),
                        (left, right) -> right)
                .to("Out", sink(out.sink()));
        rig.run(pipeline.toTopology());
        assertThat(out.received()).containsExactlyInAnyOrderElementsOf(keys);
    }

    @Test
    void windowsOnAQueueGoOnFiringAfterAChangeOfParallelism() {
        RabbitChannel in = rabbit().channel("in");
        RabbitChannel out = rabbit().channel("out");
        rig.set("context.guarantee = at-least-once");
        AtomicLong time = new AtomicLong();
        for (int parallelism : new int[] {2, 1, 2}) {
            rig.set("context.parallelism = " + parallelism);
            int before = out.received().size();
            Job job = rig.start(counting(source(in, ""), out));
            Rig.await().until(() -> {
                in.send(List.of(String.valueOf(time.addAndGet(10_000))));
                return out.received().size() > before;
            });
            job.stop();
        }
    }

    private void assertDeadLetters(Channel in, Channel out, String limit, Channel letters) {
        in.send(GOOD_BAD_GOOD);
        in.send(List.of('"' + "x".repeat(2_000_000) + '"', "5"));
        sendLettersTo(letters);
        Job job = rig.start(copy(in, with(out.sink(), "format = json\n" + limit), "format = json"));
        Rig.await().until(() -> out.received().size() == 3 && letters.received().size() == 2);
        job.stop();
        assertThat(out.received()).containsExactly("1", "3", "5");
        assertThat(letters.received())
                .map(ConfigFactory::parseString)
                .satisfiesExactlyInAnyOrder(
                        letter -> assertThat(letter.root().unwrapped())
                                .containsEntry("step", "DECODING")
                                .containsEntry("value", "{oops"),
                        letter -> {
                            assertThat(letter.getString("error")).contains("2000002 bytes");
                            assertThat(letter.getString("value")).hasSize(2_000_000);
                        });
    }

    private void sendLettersTo(Channel letters) {
        rig.set("context.on-error = dead-letter");
        rig.set(letters.sink().atKey("dead-letter"));
    }

    private static Topology copy(Channel in, Config out, String settings) {
        return new Topology()
                .setSource("In", source(in, "parallelism = 1\n" + settings))
                .setSink("Out", sink(with(out, "parallelism = 1")));
    }

    private static Topology counting(Source<Object, Object> times, Channel out) {
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", times, EventTime.of((key, time) -> Long.parseLong((String) time), Duration.ZERO))
                .groupBy((key, time) -> "all")
                .window(Windows.tumbling(Duration.ofSeconds(10)))
                .dropLate()
                .count()
                .map((window, count) -> Element.of(window.key(), count.toString()))
                .to("Counts", sink(out.sink()));
        return pipeline.toTopology();
    }

    private static Source<Object, Object> source(Channel channel, String settings) {
        return StreamProcessing.createSource(with(channel.source(), settings).atKey("source"));
    }

    private static Sink<Object, Object> sink(Config block) {
        return StreamProcessing.createSink(block.atKey("sink"));
    }

    private static Config with(Config block, String settings) {
        return ConfigFactory.parseString(settings).withFallback(block);
    }
}
