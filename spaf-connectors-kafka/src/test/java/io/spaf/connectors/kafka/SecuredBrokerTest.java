package io.spaf.connectors.kafka;

import static io.spaf.conformance.connector.Connectors.CONTEXT;
import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.conformance.connector.Connectors.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.ConfigurationException;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.broker.KafkaChannel;
import io.spaf.conformance.connector.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** On a broker that asks for a password and creates no topics. */
class SecuredBrokerTest {
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @AutoClose
    private static final KafkaBroker BROKER = KafkaBroker.start(Map.of(
            "auto.create.topics.enable", "false",
            "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms", "PLAIN",
            "listener.name.client.plain.sasl.jaas.config", PLAIN + "user_job=\"right\";"));

    private final KafkaChannel topic = BROKER.channel("secured");

    @Test
    void theRightPasswordWritesReadsAndCommits() throws IOException {
        write(sink(topic.sink(), login("right")), List.of(message(null, "a")));
        try (Reading reading = Reading.of(source(topic.source(), login("right")))) {
            assertThat(reading.takeValues(1)).containsExactly("a");
            reading.commit();
        }
    }

    @Test
    @Timeout(15)
    void aWrongPasswordIsAnErrorThatDoesNotShowIt() {
        List<ThrowingCallable> starts = List.of(
                () -> source(topic.source(), login("hunter2")).openFinder(CONTEXT),
                () -> sink(topic.sink(), login("hunter2")).prepare(CONTEXT));
        starts.forEach(start -> assertThatThrownBy(start)
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(BROKER.bootstrapServers(), "refused the login")
                .hasMessageNotContaining("hunter2"));
    }

    @Test
    @Timeout(15)
    void aSinksMissingTopicIsAnError() {
        assertThatThrownBy(() ->
                        sink(topic.sink(), login("right"), "topic = absent").prepare(CONTEXT))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("no topic 'absent'", "does not create topics");
    }

    private static String login(String password) {
        return """
                properties {
                  security.protocol = SASL_PLAINTEXT
                  sasl.mechanism = PLAIN
                  sasl.jaas.config = "%s username='job' password='%s';"
                }
                """.formatted(PLAIN, password);
    }
}
