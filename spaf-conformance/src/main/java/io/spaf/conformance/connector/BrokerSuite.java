package io.spaf.conformance.connector;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.numbered;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.spaf.conformance.broker.Channel;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a connector to a message broker must do besides: keep to its size limit and its memory, and tell its lag. */
public abstract class BrokerSuite extends ConnectorSuite {
    private static final String LIMIT = "max-record-size = 1000";
    private static final String AT_LIMIT = "x".repeat(1_000);

    /** A new and empty channel that keeps its records in one order, and takes those of 60 MB. */
    protected abstract Channel roomyChannel();

    @Test
    void aWriterRejectsWhatIsTooLargeOrCannotBeEncodedAndGoesOn() throws IOException {
        Channel channel = roomyChannel();
        try (SinkWriter writer = Connectors.writer(sink(channel.sink(), LIMIT, "format = bytes"))) {
            writer.write(message(null, AT_LIMIT.getBytes(UTF_8)));
            assertThatThrownBy(() -> writer.write(message(null, new byte[1_001])))
                    .isInstanceOf(RecordRejectedException.class)
                    .hasMessageContainingAll("1001 bytes", "sink.max-record-size");
            assertThatThrownBy(() -> writer.write(message(null, 7)))
                    .isInstanceOf(RecordRejectedException.class)
                    .hasMessageContaining("sink.format");
            writer.write(message(null, new byte[] {'b'}));
            writer.flush();
        }
        assertThat(channel.received()).containsExactly(AT_LIMIT, "b");
    }

    @Test
    void aReaderRejectsWhatIsTooLargeWithAllItsBytesAndGoesOn() throws IOException {
        Channel channel = roomyChannel();
        channel.send(List.of(AT_LIMIT, AT_LIMIT + "y", "b"));
        try (Reading reading = Reading.of(source(channel.source(), LIMIT))) {
            assertThat(reading.takeValues(3)).containsExactly(AT_LIMIT, (AT_LIMIT + "y").getBytes(UTF_8), "b");
            assertThat(reading.arrivals().get(1).rejection())
                    .hasMessageContainingAll("1001 bytes", "source.max-record-size");
        }
    }

    @Test
    void aSmallHeapCarriesABacklogLargerThanItselfAndRejectsARecordPastTheLimit(@TempDir Path folder)
            throws IOException {
        Channel channel = roomyChannel();
        write(
                sink(channel.sink(), "max-record-size = 60MB, format = bytes"),
                List.of(message(null, new byte[50_000_000])));
        assertThat(Errand.run(
                        folder,
                        channel.source(),
                        "warn",
                        Map.of(),
                        "channel.format = bytes, write = 9, size = 32MiB, read = 10"))
                .containsOnlyOnce("Rejected: ")
                .contains("50000000 bytes", "Read all 10");
    }

    @Test
    protected void theLagIsWhatHasNotBeenEmittedEvenWhileTheReaderIsNotPolled() throws IOException {
        Channel channel = channel();
        channel.send(numbered(0, 100));
        try (Reading reading = Reading.of(source(channel.source()))) {
            reading.take(30);
            awaitLag(reading, 70);
            channel.send(numbered(100, 150));
            awaitLag(reading, 120);
            reading.take(120);
            awaitLag(reading, 0);
        }
    }

    private static void awaitLag(Reading reading, long lag) {
        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(reading.lag()).hasValue(lag));
    }
}
