package io.spaf.connectors.kafka;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.numbered;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static io.spaf.conformance.connector.Connectors.writer;
import static io.spaf.connectors.kafka.Shared.BROKER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.spaf.api.Headers;
import io.spaf.api.SpafException;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.connector.Reading;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class KafkaSinkTest {
    private final KafkaChannel topic = BROKER.channel("sink", 1, Map.of());

    @Test
    void flushDeliversDespiteALongLinger() throws IOException {
        try (SinkWriter writer = writer(sink(topic.sink(), "properties.linger.ms = 600000"))) {
            writer.write(message(null, "a"));
            writer.flush();
            assertThat(topic.received()).containsExactly("a");
        }
    }

    @Test
    void aPictureOfSixteenMegabytesGoesThroughWithDefaultSettings() throws IOException {
        byte[] picture = new byte[16 << 20];
        new Random(1).nextBytes(picture);
        write(sink(topic.sink(), "format = bytes"), List.of(message("a.jpg", picture)));
        try (Reading reading = Reading.of(source(topic.source(), "format = bytes"))) {
            assertThat((byte[]) reading.takeValues(1).get(0)).isEqualTo(picture);
        }
    }

    @Test
    void aRecordOverTheTopicsLimitFailsItsOwnWriteAndGivesItsSize() throws IOException {
        KafkaChannel limited = limitedTo(1 << 20);
        try (SinkWriter writer = writer(sink(limited.sink()))) {
            writer.write(message(null, "a"));
            assertThatThrownBy(() -> writer.write(message(null, "x".repeat(2_000_000))))
                    .isInstanceOf(RecordRejectedException.class)
                    .hasMessageContainingAll("2000000 bytes", limited.topic(), "max.message.bytes");
            writer.write(message(null, "b"));
            writer.flush();
        }
        assertThat(limited.received()).containsExactly("a", "b");
    }

    @Test
    void aRecordOverTheProducersOwnLimitGivesItsSize() {
        assertThatThrownBy(() -> write(
                        sink(topic.sink(), "properties.max.request.size = 1000"),
                        List.of(message(null, "x".repeat(5_000)))))
                .isInstanceOf(RecordRejectedException.class)
                .hasMessageContainingAll("5000 bytes", "max.request.size");
    }

    @Test
    void aRecordThatFitsOnceCompressedIsStored() throws IOException {
        KafkaChannel limited = limitedTo(10_000);
        write(sink(limited.sink(), "properties.compression.type = gzip"), List.of(message(null, "x".repeat(50_000))));
        assertThat(limited.received()).singleElement().asString().hasSize(50_000);
    }

    @Test
    void aTopicWithASmallLimitTakesAnyNumberOfSmallRecords() throws IOException {
        KafkaChannel limited = limitedTo(1_000);
        List<String> values = numbered(0, 2_000);
        write(
                sink(limited.sink()),
                values.stream().map(value -> message(null, value)).toList());
        assertThat(limited.received()).isEqualTo(values);
    }

    @Test
    void whatATopicsRulesForbidIsRejectedAndItsNeighboursAreStored() throws IOException {
        KafkaChannel strict = BROKER.channel(
                "strict", 1, Map.of("cleanup.policy", "compact", "message.timestamp.before.max.ms", "86400000"));
        long tomorrow = Instant.now().plus(Duration.ofDays(1)).toEpochMilli();
        Map<Message<?, ?>, String> forbidden = Map.of(
                message(null, "no key"),
                "without a key",
                new Message<>("k", "early", 1, Headers.NONE),
                "message.timestamp.before.max.ms",
                new Message<>("k", "late", tomorrow, Headers.NONE),
                "message.timestamp.after.max.ms");
        try (SinkWriter writer = writer(sink(strict.sink(), "properties.linger.ms = 600000"))) {
            writer.write(message("a", "a"));
            forbidden.forEach((message, rule) -> assertThatThrownBy(() -> writer.write(message))
                    .isInstanceOf(RecordRejectedException.class)
                    .hasMessageContainingAll(strict.topic(), rule));
            writer.write(message("b", "b"));
            writer.flush();
        }
        assertThat(strict.received()).containsExactly("a", "b");
    }

    @Test
    void aRefusalThatWasNotForeseenBlamesNoLaterRecordAndFailsEveryFlush() throws Exception {
        try (SinkWriter writer = writer(sink(topic.sink(), "properties.linger.ms = 600000"));
                Admin admin = BROKER.admin()) {
            ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.topic());
            AlterConfigOp lower =
                    new AlterConfigOp(new ConfigEntry("max.message.bytes", "100"), AlterConfigOp.OpType.SET);
            admin.incrementalAlterConfigs(Map.of(resource, List.of(lower)))
                    .all()
                    .get();
            await().untilAsserted(() -> assertThatThrownBy(() -> topic.send(List.of("x".repeat(200))))
                    .hasMessageContaining("Cannot send"));
            writer.write(message(null, "x".repeat(200)));
            List<ThrowingCallable> calls =
                    List.of(() -> writer.write(message(null, "x".repeat(20 << 20))), writer::flush, writer::flush);
            calls.forEach(call -> assertThatThrownBy(call)
                    .isExactlyInstanceOf(SpafException.class)
                    .hasMessageContainingAll(topic.topic(), "200 bytes"));
        }
    }

    @Test
    void aTimeBefore1970IsRefusedUnlessTheTimeOfWritingIsAskedFor() throws IOException {
        List<Message<String, String>> old = List.of(new Message<>(null, "old", -5, Headers.NONE));
        assertThatThrownBy(() -> write(sink(topic.sink()), old))
                .isInstanceOf(RecordRejectedException.class)
                .hasMessageContaining("timestamp = now");
        long before = System.currentTimeMillis();
        write(sink(topic.sink(), "timestamp = now"), old);
        try (Reading reading = Reading.of(source(topic.source()))) {
            assertThat(reading.take(1).get(0).timestamp()).isGreaterThanOrEqualTo(before);
        }
    }

    @Test
    void aValueThatTheSerializerCannotWriteNamesTheSetting() {
        String serializer = "value-serializer = org.apache.kafka.common.serialization.LongSerializer";
        assertThatThrownBy(() -> write(sink(topic.sink(), serializer), List.of(message(null, "text"))))
                .isInstanceOf(RecordRejectedException.class)
                .hasMessageContainingAll("sink.value-serializer", "java.lang.String");
    }

    @Test
    void aMissingTopicIsCreatedByABrokerThatDoesSo() throws IOException {
        String missing = "topic = new-" + topic.topic();
        write(sink(topic.sink(), missing), List.of(message(null, "a")));
        try (Reading reading = Reading.of(source(topic.source(), missing))) {
            assertThat(reading.takeValues(1)).containsExactly("a");
        }
    }

    private static KafkaChannel limitedTo(int bytes) {
        return BROKER.channel("limited", 1, Map.of("max.message.bytes", String.valueOf(bytes)));
    }
}
