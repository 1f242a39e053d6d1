package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.spaf.api.SpafException;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.spi.SinkConnector;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On a broker whose disk is always too full, so that it reads nothing more from a client that publishes. */
class AlarmTest {
    @AutoClose
    private static RabbitBroker broker;

    @BeforeAll
    static void start() {
        assumeTrue(RabbitBroker.startsReal(), "Qpid has no alarms");
        broker = RabbitBroker.start(Map.of("disk_free_limit.absolute", "1000000GB"));
    }

    /** The message is larger than the socket's buffers, so the writer is stuck in the middle of it. */
    @Test
    void anAlarmThatOutlastsTheRecoveryTimeoutIsAnErrorAndRejectsNoRecord() {
        SinkConnector sink = sink(broker.channel("full").sink(), "recovery-timeout = 300ms, format = bytes");
        assertThatThrownBy(() -> write(sink, List.of(message(null, new byte[30 << 20]))))
                .isExactlyInstanceOf(SpafException.class)
                .hasMessageContainingAll("alarm", "recovery-timeout");
    }

    @Test
    void aWriterThatWaitsCanBeInterruptedAndClosed() {
        SinkConnector sink = sink(broker.channel("full").sink());
        FutureTask<Throwable> writing =
                new FutureTask<>(() -> catchThrowable(() -> write(sink, List.of(message(null, "a")))));
        Thread thread = new Thread(writing);
        thread.start();
        await().until(() -> Arrays.stream(thread.getStackTrace())
                .anyMatch(call -> call.getMethodName().equals("flush")));
        thread.interrupt();
        assertThat(writing).succeedsWithin(Duration.ofSeconds(30)).isInstanceOf(InterruptedIOException.class);
    }
}
