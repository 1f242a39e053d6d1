package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.CONTEXT;
import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static io.spaf.connectors.rabbitmq.Shared.BROKER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.conformance.broker.Cable;
import io.spaf.conformance.broker.RabbitChannel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartTest {
    private static final String SECRET = "hunter2";
    private static final Config BARE = ConfigFactory.parseString("type = rabbitmq, queue = start");

    @Test
    void aBrokerThatIsDownIsNamed() throws IOException {
        Cable cable = new Cable(BROKER.port());
        cable.close();
        assertRefusedAtStart(
                "cannot be reached",
                "host = " + BROKER.host(),
                "port = " + cable.port(),
                "username = me, password = " + SECRET);
    }

    @Test
    void aServerThatNeverAnswersIsGivenUpOn() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getByName(BROKER.host()))) {
            assertRefusedAtStart(
                    "cannot be reached",
                    uri("guest:" + SECRET, silent.getLocalPort(), ""),
                    "properties.handshake.timeout = 200");
        }
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown() {
        assertRefusedAtStart(
                BROKER.isReal() ? "refused the login" : "Authentication failed",
                uri("guest:" + SECRET, BROKER.port(), ""));
    }

    @Test
    void aMissingVirtualHostIsNamed() {
        assertRefusedAtStart("virtual host 'elsewhere'", uri("guest:guest", BROKER.port(), "/elsewhere"));
    }

    @Test
    void amqpsNeverFallsBackToPlainText() {
        assertRefusedAtStart("TLS", uri("guest:guest", BROKER.port(), "").replace("amqp:", "amqps:"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/%2f", "?heartbeat=5"})
    void theUsualWaysToWriteTheDefaultVirtualHostWork(String ending) throws IOException {
        RabbitChannel channel = BROKER.channel("uri");
        write(
                sink(BARE, uri("guest:guest", BROKER.port(), ending), "queue = " + channel.queue()),
                List.of(message(null, "a")));
        assertThat(channel.received()).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "amqp://me:hunter2 x@localhost", "amqp://me:hunter2@x@localhost", "amqp://me:12/hunter2@localhost",
                "amqp://me:12#hunter2@localhost", "amqp://me:hunter2:x@localhost", "http://me:hunter2@localhost",
                "me:hunter2@localhost", "amqp://me:hunter2@localhost/a/b", "amqp://:@localhost",
                "amqp://me:hunter2@localhost?ssl=true"
            })
    void aMalformedUriIsRefusedWithoutBeingShown(String uri) {
        assertThat(withoutSecret(catchThrowable(() -> source(BARE, "uri = \"" + uri + "\""))))
                .hasMessageContainingAll("test.conf: 1", "source.uri", "Percent-encode");
    }

    @Test
    void descriptionsHoldNoSecret() {
        String[] lines = {uri("me:" + SECRET, 1, "/v"), "password = " + SECRET};
        assertThat(source(BARE, lines).identity() + source(BARE, lines) + sink(BARE, lines))
                .contains("start", "virtual host 'v'")
                .doesNotContain(SECRET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host = "amqp://me:hunter2@localhost"                       | source.host
            host = "localhost:5672"                                    | source.host
            port = 70000                                               | source.port
            uri = "amqp://localhost", port = 1                         | source.uri
            queue = ""                                                 | source.queue
            queue = null                                               | source.queue
            prefetch = 0                                               | source.prefetch
            prefetch = 65536                                           | source.prefetch
            exchange = x                                               | source.bindings
            bindings = a                                               | source.bindings
            exchange-type = topic                                      | source.exchange-type
            exchange = x, exchange-type = fan-out                      | source.exchange-type
            exchange = x, exchange-type = headers, bindings = a        | source.bindings
            exchange = x, exchange-type = topic, bindings { a = b }    | source.bindings
            properties.connection.recovery.enabled = true              | source.properties
            properties.connection.heartbeat = often                    | source.properties
            properties.ssl.key.store.password = hunter2                | source.properties
            uri = "amqp://me:hunter2@localhost", tls = true            | source.uri
            uri = "amqp://me@localhost"                                | source.password
            password = hunter2                                         | source.username
            host = elsewhere                                           | source.username
            """)
    void aMistakeInASourceNamesItsKey(String lines, String key) {
        assertThat(withoutSecret(catchThrowable(() -> source(BARE, lines)))).hasMessageContaining("'" + key + "'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queue = null                                | sink.queue
            routing-key = a                             | sink.routing-key
            reply = true, routing-key-header = a        | sink.routing-key-header
            expiry = 0s                                 | sink.expiry
            expiry = 9999d                              | sink.expiry
            """)
    void aMistakeInASinkNamesItsKey(String lines, String key) {
        assertThat(withoutSecret(catchThrowable(() -> sink(BARE, lines)))).hasMessageContaining("'" + key + "'");
    }

    private static String uri(String user, int port, String ending) {
        return "uri = \"amqp://" + user + "@" + BROKER.host() + ":" + port + ending + "\"";
    }

    private static void assertRefusedAtStart(String cause, String... lines) {
        Stream.of(
                        catchThrowable(() -> source(BARE, lines).openFinder(CONTEXT)),
                        catchThrowable(() -> sink(BARE, lines).prepare(CONTEXT)))
                .forEach(thrown -> assertThat(withoutSecret(thrown))
                        .hasMessageContainingAll("RabbitMQ at " + BROKER.host(), cause));
    }

    private static Throwable withoutSecret(Throwable thrown) {
        assertThat(thrown).isInstanceOf(ConfigurationException.class);
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(SECRET);
        return thrown;
    }
}
