package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.numbered;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static io.spaf.conformance.connector.Connectors.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.conformance.connector.Reading;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import io.spaf.spi.SourceConnector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A broker with its own user and virtual host, and with tight limits. */
class StrictBrokerTest {
    private static RabbitBroker broker;
    private static Config block;

    @BeforeAll
    static void start() {
        assumeTrue(RabbitBroker.startsReal(), "These are settings of RabbitMQ itself");
        broker = RabbitBroker.start(Map.of(
                "default_user", "ada",
                "default_pass", "p@ss/w+rd",
                "default_vhost", "shop",
                "max_message_size", "1048576",
                "consumer_timeout", "1500"));
        block = ConfigFactory.parseMap(Map.of(
                "type",
                "rabbitmq",
                "uri",
                "amqp://ada:p%40ss%2Fw+rd@" + broker.host() + ":" + broker.port() + "/shop"));
    }

    @AfterAll
    static void stop() {
        if (broker != null) {
            broker.close();
        }
    }

    @Test
    void separateKeysReachTheSameVirtualHostAsTheUri() throws IOException {
        write(sink(block, "queue = same"), List.of(message("k", "v")));
        SourceConnector source = source(
                block,
                "uri = null",
                "host = " + broker.host(),
                "port = " + broker.port(),
                "username = ada",
                "password = \"p@ss/w+rd\"",
                "virtual-host = shop",
                "queue = same");
        try (Reading reading = Reading.of(source)) {
            assertThat(reading.takeValues(1)).containsExactly("v");
        }
    }

    @Test
    void aMessageOverTheBrokersLimitIsRejectedWithItsSizeAndAllOthersArriveOnce() throws IOException {
        List<String> good = new ArrayList<>();
        try (SinkWriter writer = writer(sink(block, "queue = large"))) {
            for (int size : new int[] {2_000_000, 1_048_577, 3_000_000}) {
                for (String value : numbered(good.size(), good.size() + 200)) {
                    good.add(good.size() % 200 == 100 ? value + "x".repeat(size / 4) : value);
                    writer.write(message(null, good.get(good.size() - 1)));
                }
                assertThatThrownBy(() -> writer.write(message(null, "x".repeat(size))))
                        .isInstanceOf(RecordRejectedException.class)
                        .hasMessageContainingAll(String.valueOf(size), "max_message_size");
            }
            writer.flush();
            good.add("last");
            writer.write(message(null, "last"));
            writer.flush();
        }
        try (Reading reading = Reading.of(source(block, "queue = large"))) {
            assertThat(reading.takeValues(good.size())).isEqualTo(good);
        }
    }

    @Test
    void theConsumerTimeoutIsAnErrorAndNoEndlessRedelivery() throws IOException {
        write(sink(block, "queue = held"), List.of(message(null, "v")));
        try (Reading reading = Reading.of(source(block, "queue = held"))) {
            reading.take(1);
            assertThatThrownBy(() -> reading.take(1)).hasMessageContaining("acknowledgement");
        }
    }
}
