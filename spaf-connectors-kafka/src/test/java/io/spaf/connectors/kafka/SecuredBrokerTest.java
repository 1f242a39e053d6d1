package io.spaf.connectors.kafka;

import static com.typesafe.config.ConfigUtil.quoteString;
import static com.typesafe.config.ConfigValueFactory.fromAnyRef;
import static io.spaf.conformance.broker.Certificates.USER;
import static io.spaf.conformance.connector.Connectors.CONTEXT;
import static io.spaf.conformance.connector.Connectors.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.Config;
import io.spaf.api.ConfigurationException;
import io.spaf.conformance.broker.Certificates;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.connector.Errand;
import io.spaf.conformance.connector.SecuritySuite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a broker that asks for a password or a certificate, and creates no topics. */
class SecuredBrokerTest extends SecuritySuite {
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required;";
    private static final String USERS = PLAIN + "user_job=" + quoteString(PASSWORD) + " user_simple=\"right\";";

    @AutoClose
    private static final KafkaBroker BROKER = KafkaBroker.start(Map.ofEntries(
            Map.entry("auto.create.topics.enable", "false"),
            Map.entry(
                    "listener.security.protocol.map",
                    "CLIENT:SASL_SSL,MUTUAL:SSL,CLEAR:SASL_PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT"),
            Map.entry("ssl.keystore.type", "PEM"),
            Map.entry("ssl.keystore.certificate.chain", Certificates.text("broker.pem")),
            Map.entry("ssl.keystore.key", Certificates.text("broker.key")),
            Map.entry("ssl.truststore.type", "PEM"),
            Map.entry("ssl.truststore.location", Certificates.path("ca.pem")),
            Map.entry("listener.name.mutual.ssl.client.auth", "required"),
            Map.entry("listener.name.client.sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512"),
            Map.entry("listener.name.client.plain.sasl.jaas.config", USERS),
            Map.entry("listener.name.client.scram-sha-256.sasl.jaas.config", SCRAM),
            Map.entry("listener.name.client.scram-sha-512.sasl.jaas.config", SCRAM),
            Map.entry("listener.name.clear.sasl.enabled.mechanisms", "PLAIN"),
            Map.entry("listener.name.clear.plain.sasl.jaas.config", USERS)));

    @Override
    protected Config byPassword(String host) {
        return at(BROKER.bootstrapServers().replace("127.0.0.1", host));
    }

    @Override
    protected Config byCertificate() {
        return at(BROKER.address("MUTUAL"));
    }

    @ParameterizedTest
    @CsvSource({"scram-sha-256, SCRAM_SHA_256", "SCRAM-SHA-512, SCRAM_SHA_512"})
    void scramTakesTheRightPasswordOnly(String name, ScramMechanism mechanism) throws Exception {
        try (Admin admin = BROKER.admin()) {
            admin.alterUserScramCredentials(List.of(
                            new UserScramCredentialUpsertion(USER, new ScramCredentialInfo(mechanism, 4096), PASSWORD)))
                    .all()
                    .get();
            await().until(() ->
                    admin.describeUserScramCredentials().all().get().toString().contains(mechanism.name()));
        }
        String settings = file("ca", "ca.pem") + LOGIN + ", sasl-mechanism = " + name;
        assertWorks(byPassword("127.0.0.1"), settings);
        assertRefused("refused the login", byPassword("127.0.0.1"), settings, "password = " + SECRET);
    }

    @Test
    void aLoginWorksWithoutTlsAndAMechanismThatIsOffIsNamed() throws IOException {
        assertWorks(at(BROKER.address("CLEAR")), LOGIN);
        assertRefused("[PLAIN]", at(BROKER.address("CLEAR")), LOGIN, "sasl-mechanism = scram-sha-256");
    }

    @Test
    void kafkasOwnPropertiesNeedNoProtocol() throws IOException {
        assertWorks(byPassword("127.0.0.1"), """
                properties {
                  ssl.truststore { type = PEM, location = %s }
                  sasl { mechanism = PLAIN, jaas.config = "%s username='simple' password='right';" }
                }
                """.formatted(quoteString(Certificates.path("ca.pem")), PLAIN));
    }

    /** The login would succeed there in plain text. */
    @ParameterizedTest
    @CsvSource({"'', tls = true", "SASL_SSL://, ''"})
    void tlsNeverFallsBackToPlainText(String scheme, String tls) {
        assertRefused(
                "'tls",
                at(scheme + BROKER.address("CLEAR")),
                LOGIN,
                tls,
                "properties.default.api.timeout.ms = 1500",
                "properties.request.timeout.ms = 1500");
    }

    @Test
    void aForgottenTlsKeyDoesNotExhaustASmallHeap(@TempDir Path folder) throws IOException {
        assertThat(Errand.run(folder, byCertificate(), "error", Map.of())).contains("answers in TLS");
    }

    @Test
    @Timeout(15)
    void aSinksMissingTopicIsAnError() {
        Config block = at(BROKER.address("CLEAR"));
        assertThatThrownBy(() -> sink(block, LOGIN, "topic = absent").prepare(CONTEXT))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("no topic 'absent'", "does not create topics");
    }

    private static Config at(String address) {
        return BROKER.channel("secured", 1, Map.of()).source().withValue("bootstrap-servers", fromAnyRef(address));
    }
}
