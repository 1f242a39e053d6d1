package io.spaf.connectors.kafka;

import static io.spaf.conformance.connector.Connectors.CONTEXT;
import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.numbered;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static io.spaf.connectors.kafka.Shared.BROKER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.spaf.api.ConfigurationException;
import io.spaf.api.Headers;
import io.spaf.api.StreamProcessing;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.connector.Errand;
import io.spaf.conformance.connector.Reading;
import io.spaf.conformance.connector.Reading.Arrival;
import io.spaf.spi.Message;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSourceTest {
    private final KafkaChannel topic = BROKER.channel("source", 1, Map.of());

    record Click(String user) {}

    @Test
    void aBacklogOfTwoHundredThousandIsReadInFullFromSeveralTopics() throws IOException {
        KafkaChannel other = BROKER.channel("other");
        topic.send(numbered(0, 50_000));
        other.send(numbered(50_000, 200_000));
        String topics = "topic = [" + topic.topic() + ", " + other.topic() + "]";
        try (Reading reading = Reading.of(source(topic.source(), topics))) {
            assertThat(reading.takeValues(200_000).stream().sorted().toList()).isEqualTo(numbered(0, 200_000));
        }
    }

    @Test
    void nullsAndEmptiesStayDistinctWithTheirTimestamps() throws IOException {
        List<Message<String, String>> messages = List.of(
                new Message<>(null, "v", 0, Headers.NONE),
                new Message<>("k", null, 1, Headers.NONE),
                new Message<>(null, null, 2, Headers.NONE),
                new Message<>("", "", 3, Headers.NONE));
        write(sink(topic.sink()), messages);
        assertThat(all(topic)).isEqualTo(messages);
    }

    @Test
    void anUndecodableRecordIsRejectedWithItsPlaceAndBytesAndANullPassesJson() throws IOException {
        write(
                sink(topic.sink()),
                List.of(message(null, "{\"user\": \"ada\"}"), message("k", "{oops"), message(null, null)));
        SourceConnector source = StreamProcessing.createSource(
                        topic.source().atPath("sources.in"), "in", String.class, Click.class)
                .connector();
        try (Reading reading = Reading.of(source)) {
            assertThat(reading.takeValues(3)).containsExactly(new Click("ada"), "{oops".getBytes(UTF_8), null);
            Arrival bad = reading.arrivals().get(1);
            assertThat(bad.rejection()).hasMessageContaining("json");
            assertThat(source.locate(bad.split()) + " " + bad.offset())
                    .isEqualTo("topic " + topic.topic() + ", partition 0, offset 1");
        }
    }

    @Test
    void kafkasOwnClassesConvertAndAreConfiguredByTheProperties() throws IOException {
        String kafka = "org.apache.kafka.common.serialization.";
        write(
                sink(
                        topic.sink(),
                        "key-serializer = " + kafka + "StringSerializer",
                        "value-serializer = " + kafka + "LongSerializer",
                        "properties.key.serializer.encoding = UTF-16LE"),
                List.of(message("é", 7L)));
        List<Message<?, ?>> read = all(
                topic,
                "key-deserializer = " + kafka + "StringDeserializer",
                "value-deserializer = " + kafka + "LongDeserializer",
                "properties.key.deserializer.encoding = UTF-16LE");
        assertThat(read).singleElement().extracting("key", "value").containsExactly("é", 7L);
        assertThat(all(topic, "key-format = bytes").get(0).key()).isEqualTo(new byte[] {(byte) 0xE9, 0});
    }

    @Test
    void aBoundedReadKeepsItsEndOverARestartAndFinishesEmptyPartitions() throws IOException {
        KafkaChannel three = BROKER.channel("bounded");
        three.send(List.of("a", "b"));
        SourceConnector source = source(three.source(), "bounded = true");
        List<Split> saved;
        try (Reading reading = Reading.of(source)) {
            saved = reading.positions();
        }
        three.send(numbered(0, 9));
        try (Reading reading = Reading.of(source, saved)) {
            assertThat(reading.takeRest()).extracting("value").containsExactlyInAnyOrder("a", "b");
        }
    }

    @Test
    void aBoundedReadThatNeverCommitsGetsEverythingEachTime() throws IOException {
        topic.send(numbered(0, 5));
        assertThat(all(topic)).hasSize(5).isEqualTo(all(topic));
    }

    @Test
    void onlyCommittedTransactionsAreReadAndABoundedReadEnds() throws IOException {
        try (var producer = Shared.transactionalProducer(topic.topic())) {
            for (String value : List.of("kept 1", "aborted", "kept 2", "aborted")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic.topic(), value));
                producer.flush();
                if (value.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic.topic(), "open"));
            producer.flush();
            assertThat(all(topic)).extracting("value").containsExactly("kept 1", "kept 2");
            assertThat(all(topic, "properties.isolation.level = read_uncommitted"))
                    .hasSize(5);
        }
    }

    @Test
    void aBoundedReadOfACompactedTopicEnds() throws IOException {
        KafkaChannel compacted = BROKER.channel(
                "compacted",
                1,
                Map.of("cleanup.policy", "compact", "segment.ms", "1000", "min.cleanable.dirty.ratio", "0"));
        // A timestamp that is more than segment.ms later closes the segment, and only closed ones are compacted.
        write(
                sink(compacted.sink()),
                numbered(0, 10).stream()
                        .map(value -> new Message<>("k", value, 1, Headers.NONE))
                        .toList());
        write(sink(compacted.sink()), List.of(new Message<>("other", "last", 5_000, Headers.NONE)));
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(all(compacted)).extracting("value").containsExactly("n10000009", "last"));
    }

    @Test
    void aBacklogThatUnpacksToMoreThanTheHeapIsReadInParts(@TempDir Path folder) throws IOException {
        write(
                sink(topic.sink(), "format = bytes, properties.compression.type = zstd"),
                Collections.nCopies(300, new Message<>(null, new byte[1 << 20], 0, Headers.NONE.with("a", "b"))));
        assertThat(Errand.run(folder, topic.source(), "warn", Map.of(), "write = 0, read = 300"))
                .contains("Read all 300");
    }

    @Test
    void recordsThatAreFetchedAgainForWantOfRoomComeOnceAndInOrder() throws IOException {
        KafkaChannel three = BROKER.channel("packed");
        List<String> keys = numbered(0, 150);
        write(
                sink(three.sink(), "format = bytes, properties.compression.type = zstd"),
                keys.stream().map(key -> message(key, new byte[500_000])).toList());
        try (Reading reading = Reading.of(source(three.source(), "bounded = true"))) {
            assertThat(reading.takeRest()).extracting("key").containsExactlyInAnyOrderElementsOf(keys);
            reading.arrivals().stream()
                    .collect(groupingBy(Arrival::split))
                    .values()
                    .forEach(split -> assertThat(split).map(Arrival::offset).isSorted());
        }
    }

    @Test
    void aMissingTopicIsRefusedWithTheNearestName() {
        SourceConnector source = source(topic.source(), "topic = x" + topic.topic());
        assertThatThrownBy(() -> source.openFinder(CONTEXT))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("no topic 'x" + topic.topic(), "Did you mean '" + topic.topic());
    }

    private static List<Message<?, ?>> all(KafkaChannel channel, String... settings) throws IOException {
        try (Reading reading = Reading.of(source(channel.source(), "bounded = true", String.join("\n", settings)))) {
            return reading.takeRest();
        }
    }
}
