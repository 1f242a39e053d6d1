package io.spaf.connectors.kafka;

import static io.spaf.conformance.connector.Connectors.CONTEXT;
import static io.spaf.conformance.connector.Connectors.sink;
import static io.spaf.conformance.connector.Connectors.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.api.StreamProcessing;
import io.spaf.spi.RecordType;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SourceConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaSettingsTest {
    private static final String KAFKA = "org.apache.kafka.common.serialization.";
    private static final Config BLOCK =
            ConfigFactory.parseString("type = kafka, bootstrap-servers = \"broker:9092\", topic = orders");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            properties { enable.auto.commit = true }     | before their output is safe
            properties { "enable.auto.commit" = true }   | before their output is safe
            properties { auto.offset.reset = latest }    | Set 'start'
            properties { group.id = mine }               | set 'group-id'
            properties { max.poll.records = many }       | Not a number
            properties { isolation.level = committed }   | read_committed
            bootstrap-servers = broker                   | host:port
            topic = "two words"                          | not a topic name
            topic = []                                   | is empty
            topics = [a]                                 | Did you mean 'topic'
            group-id = " "                               | is empty
            start = oldest                               | not earliest, latest
            start = "2026-03-01T09:00:00"                | with its zone
            start = 1772355600                           | milliseconds
            value-deserializer = no.Such                 | not on the classpath
            key-deserializer = java.lang.String          | does not implement
            value-deserializer = a.B, format = text      | together with 'format'
            properties.sasl.password = hunter2           | set 'password'
            sasl-mechanism = plain                       | needs 'username'
            max-record-size = 0                          | between 1 byte
            tls = true, properties.security.protocol = PLAINTEXT             | would leave out
            username = a, password = b, properties.security.protocol = SSL   | would leave out
            username = a, password = b, properties.sasl.jaas.config = c      | Keep one way
            tls = true, properties.ssl.endpoint.identification.algorithm = a | Keep one way
            """)
    void aMistakeInASourceIsRefusedWithItsLine(String line, String problem) {
        assertThatThrownBy(() -> source(BLOCK, "", line))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("test.conf: 2", problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            properties.acks = 0                  | would lose records
            properties.acks = 1                  | would lose records
            properties.transactional.id = mine   | exactly-once
            properties.value.serializer = a.B    | set 'value-serializer'
            topic = [a, b]                       | one topic
            start = latest                       | unknown key
            """)
    void aMistakeInASinkIsRefusedWithItsLine(String line, String problem) {
        assertThatThrownBy(() -> sink(BLOCK, "", line))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("test.conf: 2", problem);
    }

    @Test
    void identityNamesOnlyWhatPositionsDependOn() {
        SourceConnector source = source(
                BLOCK,
                "topic = \"b, a, b\", start = latest, group-id = g, zookeeper-connect = \"zk:2181\"",
                "properties.enable.auto.commit = false");
        assertThat(source.identity())
                .isEqualTo("kafka topics [a, b]")
                .isEqualTo(source(BLOCK, "topic = [a, b]").identity())
                .isNotEqualTo(source(BLOCK, "topic = [a, b], bounded = true").identity());
    }

    @Test
    void theClassesNamedDecideTheRecordType() {
        assertThat(source(BLOCK, "value-deserializer = " + KAFKA + "LongDeserializer")
                        .recordType())
                .isEqualTo(new RecordType(String.class, Long.class));
        assertThat(sink(BLOCK, "value-serializer = " + KAFKA + "ByteArraySerializer")
                        .recordType())
                .isEqualTo(new RecordType(Object.class, byte[].class));
    }

    @Test
    void aDeserializerOfAnotherTypeThanTheApplicationAsksForIsRefused() {
        Config config = ConfigFactory.parseString("value-deserializer = " + KAFKA + "LongDeserializer")
                .withFallback(BLOCK)
                .atPath("sources.in");
        assertThatThrownBy(() -> StreamProcessing.createSource(config, "in", String.class, String.class))
                .hasMessageContainingAll("sources.in.value-deserializer", "java.lang.Long", "java.lang.String");
    }

    @Test
    void descriptionsShowNoSecret() {
        String secret = "properties.ssl.key.password = hunter2";
        SourceConnector source = source(BLOCK, secret);
        SinkConnector sink = sink(BLOCK, secret);
        assertThat(source + source.identity() + sink).contains("orders").doesNotContain("hunter2");
        assertThatThrownBy(() -> source(BLOCK, "bootstrap-servers = \"ada:hunter2@broker:9092\""))
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Module required password=my hunter2;", "Module hunter2;"})
    void aMalformedLoginIsNotQuoted(String jaas) {
        SourceConnector source = source(
                Shared.BROKER.channel("login").source(),
                "properties { security.protocol = SASL_PLAINTEXT, sasl.mechanism = PLAIN }",
                "properties.sasl.jaas.config = \"" + jaas + "\"");
        assertThatThrownBy(() -> source.openFinder(CONTEXT))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("JAAS")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
