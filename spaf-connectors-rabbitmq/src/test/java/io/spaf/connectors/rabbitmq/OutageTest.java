package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.numbered;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static io.spaf.conformance.connector.Connectors.writer;
import static io.spaf.connectors.rabbitmq.Shared.BROKER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.spaf.conformance.broker.Cable;
import io.spaf.conformance.broker.RabbitChannel;
import io.spaf.conformance.connector.Reading;
import io.spaf.spi.Message;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SinkWriter;
import io.spaf.spi.Split;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class OutageTest {
    private static final List<String> TEN = numbered(0, 10);

    private final RabbitChannel channel = BROKER.channel("outage");

    @Test
    void allOfTenMessagesArriveAfterADeathDuringTheFifth() throws IOException {
        channel.send(TEN);
        try (Cable cable = new Cable(BROKER.port());
                Reading dying = Reading.of(source(channel.source(), "port = " + cable.port()))) {
            dying.take(5);
            cable.close();
            try (Reading restarted = Reading.of(source(channel.source()), dying.positions())) {
                assertThat(restarted.takeValues(10)).containsExactlyInAnyOrderElementsOf(TEN);
            }
        }
    }

    @Test
    void afterADroppedConnectionOldTagsAreDroppedAndTheQueueDrains() throws IOException {
        channel.send(TEN);
        try (Cable cable = new Cable(BROKER.port());
                Reading reading = Reading.of(source(channel.source(), "port = " + cable.port()))) {
            reading.take(10);
            List<Split> old = reading.positions();
            cable.cut();
            assertThat(reading.takeValues(10)).containsExactlyInAnyOrderElementsOf(TEN);
            reading.commit(old);
            cable.cut();
            assertThat(reading.takeValues(10)).containsExactlyInAnyOrderElementsOf(TEN);
            reading.commit();
        }
        assertThat(channel.received()).isEmpty();
    }

    @Test
    void messagesThatTheNetworkSwallowedArePublishedAgainAsTheyWere() throws IOException {
        try (Cable cable = new Cable(BROKER.port());
                SinkWriter writer = writer(sink(channel.sink(), "port = " + cable.port(), "format = bytes"))) {
            byte[] reused = {'a'};
            writer.write(message(null, reused));
            writer.flush();
            cable.swallow();
            for (reused[0] = 'b'; reused[0] <= 'd'; reused[0]++) {
                writer.write(message(null, reused));
            }
            cable.cut();
            writer.flush();
        }
        assertThat(channel.received()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aWriterWithoutConfirmsStopsTakingRecords() throws Exception {
        List<Integer> taken = new CopyOnWriteArrayList<>();
        try (Cable cable = new Cable(BROKER.port());
                SinkWriter writer = writer(sink(channel.sink(), "port = " + cable.port(), "format = bytes"))) {
            writer.write(message(null, new byte[0]));
            writer.flush();
            cable.swallow();
            Thread writing = new Thread(() -> {
                try {
                    while (taken.size() < 30) {
                        writer.write(message(null, new byte[1 << 20]));
                        taken.add(1);
                    }
                    writer.flush();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            writing.start();
            await().until(() -> writing.getState() == Thread.State.WAITING);
            assertThat(taken).hasSizeLessThanOrEqualTo(16);
            cable.cut();
            writing.join();
        }
        assertThat(channel.waiting()).isEqualTo(31);
    }

    @Test
    void aWriterThatIsStuckOnADeadNetworkNoticesTheMissingHeartbeats() throws IOException {
        try (Cable cable = new Cable(BROKER.port());
                SinkWriter writer = writer(sink(
                        channel.sink(),
                        "port = " + cable.port(),
                        "format = bytes, properties.connection.heartbeat = 1"))) {
            writer.write(message(null, new byte[0]));
            writer.flush();
            cable.freeze();
            writer.write(message(null, new byte[30 << 20]));
            writer.flush();
        }
        assertThat(channel.waiting()).isEqualTo(2);
    }

    @Test
    void aReaderIsNeverTakenForIdleDuringAnOutage() throws IOException {
        try (Cable cable = new Cable(BROKER.port());
                Reading reading = Reading.of(source(channel.source(), "port = " + cable.port()))) {
            await().pollInSameThread().until(reading::caughtUp);
            cable.close();
            await().pollInSameThread().until(() -> !reading.poll(1) && !reading.caughtUp());
            assertThat(reading.lag()).isEmpty();
        }
    }

    @Test
    void aBrokerRestartLosesNothingOfReadersOrWriters() throws IOException {
        assumeTrue(BROKER.isReal(), "Qpid keeps nothing over a restart");
        RabbitChannel out = BROKER.channel("out", true, Map.of("x-queue-type", "quorum"));
        List<String> values = numbered(0, 2_000);
        channel.send(values);
        Set<Object> copied = new HashSet<>();
        try (Reading reading = Reading.of(source(channel.source()));
                SinkWriter writer = writer(sink(out.sink()))) {
            for (int round = 1; copied.size() < values.size(); round++) {
                Message<?, ?> record = reading.take(1).get(0);
                writer.write(record);
                copied.add(record.value());
                if (round == 700) {
                    BROKER.restart();
                }
                if (round % 500 == 0) {
                    writer.flush();
                    reading.commit();
                }
            }
            writer.flush();
        }
        await().untilAsserted(() -> assertThat(Set.copyOf(out.received())).isEqualTo(Set.copyOf(values)));
    }

    @Test
    void aDeletedQueueIsMadeAgainForItsReader() throws IOException {
        assumeTrue(BROKER.isReal(), "Qpid does not tell a consumer that its queue is gone");
        channel.send(List.of("before"));
        try (Reading reading = Reading.of(source(channel.source()))) {
            reading.take(1);
            BROKER.call(client -> client.queueDelete(channel.queue()));
            await().ignoreExceptions().until(() -> channel.waiting() == 0);
            channel.send(List.of("after"));
            assertThat(reading.takeValues(1)).containsExactly("after");
        }
    }

    @Test
    void aFullQueueHoldsTheWriterBackUntilThereIsRoom() throws Exception {
        RabbitChannel small = smallQueue();
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
            try {
                write(
                        sink(small.sink()),
                        TEN.stream().map(value -> message(null, value)).toList());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        await().atMost(Duration.ofMinutes(1)).until(() -> small.received().size() >= 10);
        writing.get();
        assertThat(small.received()).containsExactlyInAnyOrderElementsOf(TEN);
    }

    @Test
    void aQueueThatStaysFullFailsTheFlush() {
        SinkConnector sink = sink(smallQueue().sink(), "recovery-timeout = 50ms");
        assertThatThrownBy(() -> write(sink, Collections.nCopies(10, message(null, "a"))))
                .hasMessageContainingAll("recovery-timeout", "length limit");
    }

    @Test
    void anOutageThatOutlastsTheRecoveryTimeoutIsAnError() throws IOException {
        channel.send(TEN);
        try (Cable cable = new Cable(BROKER.port());
                Reading reading =
                        Reading.of(source(channel.source(), "port = " + cable.port(), "recovery-timeout = 50ms"));
                SinkWriter writer = writer(sink(channel.sink(), "port = " + cable.port(), "recovery-timeout = 50ms"))) {
            reading.take(10);
            cable.close();
            assertThatThrownBy(() -> reading.take(1)).hasMessageContainingAll("recovery-timeout", "cannot be reached");
            assertThatThrownBy(() -> writer.write(message(null, "a")))
                    .hasMessageContainingAll("recovery-timeout", "cannot be reached");
        }
    }

    private static RabbitChannel smallQueue() {
        assumeTrue(BROKER.isReal(), "Qpid does not refuse messages as RabbitMQ does");
        return BROKER.channel("small", true, Map.of("x-max-length", 4, "x-overflow", "reject-publish"));
    }
}
