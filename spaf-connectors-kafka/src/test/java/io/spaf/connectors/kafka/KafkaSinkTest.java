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

import io.spaf.api.Headers;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.connector.Reading;
import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
    void afterARefusedRecordNoFlushSucceeds() throws IOException {
        KafkaChannel needsKeys = BROKER.channel("keys", 1, Map.of("cleanup.policy", "compact"));
        try (SinkWriter writer = writer(sink(needsKeys.sink(), "properties.linger.ms = 600000"))) {
            writer.write(message(null, "no key"));
            assertThatThrownBy(writer::flush).hasMessageContainingAll(needsKeys.topic(), "without key");
            assertThatThrownBy(writer::flush).hasMessageContaining(needsKeys.topic());
        }
    }

    @Test
    void aTimeBefore1970IsRefusedUnlessTheTimeOfWritingIsAskedFor() throws IOException {
        List<Message<String, String>> old = List.of(new Message<>(null, "old", -5, Headers.NONE));
        assertThatThrownBy(() -> write(sink(topic.sink()), old)).hasMessageContaining("timestamp = now");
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
