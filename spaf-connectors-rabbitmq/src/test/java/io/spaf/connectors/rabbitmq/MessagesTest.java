package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static io.spaf.conformance.connector.Connectors.writer;
import static io.spaf.connectors.rabbitmq.Shared.BROKER;
import static io.spaf.connectors.rabbitmq.Shared.routed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import io.spaf.api.Header;
import io.spaf.api.Headers;
import io.spaf.conformance.broker.RabbitChannel;
import io.spaf.conformance.connector.Reading;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.util.Date;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final String BYTES = "format = bytes, key-format = bytes";

    private final RabbitChannel channel = BROKER.channel("messages");

    @Property(tries = 15, seed = "5672")
    void anyRecordComesBackAsItWasWritten(@ForAll("records") List<Message<byte[], byte[]>> records) throws IOException {
        RabbitChannel own = BROKER.channel("any");
        write(sink(own.sink(), BYTES), records);
        try (Reading reading = Reading.of(source(own.source(), BYTES))) {
            assertThat(reading.take(records.size())).usingRecursiveComparison().isEqualTo(records);
        }
    }

    @Provide
    Arbitrary<List<Message<byte[], byte[]>>> records() {
        Arbitrary<byte[]> bytes = Arbitraries.oneOf(
                        Arbitraries.bytes().array(byte[].class).ofMaxSize(300),
                        Arbitraries.strings().withChars("aé漢 ").ofMaxLength(200).map(text -> text.getBytes(UTF_8)))
                .injectNull(0.2);
        Arbitrary<String> names = Arbitraries.of(
                "a",
                "b",
                "é",
                "reply-to",
                "correlation-id",
                "content-type",
                "CC",
                "BCC",
                "x-death",
                "x-stream-offset",
                "timestamp_in_ms",
                "spaf-key",
                "spaf-null",
                "spaf-order",
                "spaf-header-a");
        Arbitrary<Headers> headers = Combinators.combine(names, bytes)
                .as(Header::new)
                .list()
                .ofMaxSize(5)
                .map(Headers::new);
        Arbitrary<Long> times = Arbitraries.oneOf(
                Arbitraries.longs(), Arbitraries.of(Message.NO_TIMESTAMP, 0L, -1_000L, 1_700_000_000_000L));
        return Combinators.combine(bytes, bytes, times, headers)
                .as(Message<byte[], byte[]>::new)
                .list()
                .ofSize(40);
    }

    @Test
    void otherClientsSeeAPlainPersistentMessage() throws IOException {
        Headers headers = Headers.NONE.with("content-type", "text/plain").with("trace", "t1");
        write(sink(channel.sink()), List.of(new Message<>("k", "v", 1_700_000_000_123L, headers)));
        Delivery delivery = channel.deliveries().get(0);
        assertThat(delivery.getBody()).asString().isEqualTo("v");
        assertThat(delivery.getProperties())
                .extracting("messageId", "deliveryMode", "contentType", "timestamp")
                .containsExactly("k", 2, "text/plain", new Date(1_700_000_000_000L));
        assertThat(delivery.getProperties().getHeaders())
                .containsOnlyKeys("trace", "timestamp_in_ms")
                .hasEntrySatisfying(
                        "trace",
                        text -> assertThat(text).isInstanceOf(LongString.class).hasToString("t1"));
    }

    @Test
    void anotherClientsTypedHeadersArriveAsText() throws IOException {
        BasicProperties properties = new BasicProperties.Builder()
                .timestamp(new Date(5_000))
                .headers(Map.of("count", 3, "flag", true, "when", new Date(1_000), "tags", List.of("x", "y")))
                .build();
        BROKER.call(client -> {
            client.basicPublish("", channel.queue(), properties, new byte[0]);
            return client;
        });
        try (Reading reading = Reading.of(source(channel.source()))) {
            Message<?, ?> record = reading.take(1).get(0);
            assertThat(record).extracting("key", "value", "timestamp").containsExactly(null, "", 5_000L);
            assertThat(record.headers())
                    .map(Header::toString)
                    .containsExactly("count=3", "flag=true", "tags=x", "tags=y", "when=1970-01-01T00:00:01Z");
        }
    }

    @Test
    void aMessageIsGoneAfterItsExpiry() throws IOException {
        assumeTrue(BROKER.isReal(), "Qpid counts an expiry from the message's timestamp");
        write(sink(channel.sink(), "expiry = 1ms"), List.of(message(null, "brief")));
        write(sink(channel.sink(), "expiry = 1h"), List.of(message(null, "lasting")));
        await().until(() -> channel.waiting() == 1);
        assertThat(channel.deliveries()).extracting("properties.expiration").containsExactly("3600000");
    }

    @Test
    void headersThatAreTooLargeFailOnlyTheirOwnRecord() throws IOException {
        try (SinkWriter writer = writer(sink(channel.sink()))) {
            assertThatThrownBy(() -> writer.write(routed("a", "big", "x".repeat(1 << 20))))
                    .isInstanceOf(RecordRejectedException.class)
                    .hasMessageContaining("too large");
            assertThatThrownBy(() -> writer.write(routed("b", "n".repeat(256), "x")))
                    .isInstanceOf(RecordRejectedException.class)
                    .hasMessageContaining("255 bytes");
            writer.write(routed("c"));
            writer.flush();
        }
        assertThat(channel.received()).containsExactly("c");
    }
}
