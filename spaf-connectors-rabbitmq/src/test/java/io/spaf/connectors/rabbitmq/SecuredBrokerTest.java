package io.spaf.connectors.rabbitmq;

import static io.spaf.conformance.connector.Connectors.source;
import static io.spaf.connectors.rabbitmq.Shared.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;
import io.spaf.conformance.broker.Certificates;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.conformance.connector.SecuritySuite;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecuredBrokerTest extends SecuritySuite {
    @AutoClose
    private static RabbitBroker broker;

    /** The password goes in a file of definitions, since {@code rabbitmq.conf} could not hold it. */
    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        assumeTrue(RabbitBroker.startsReal(), "These are settings of RabbitMQ itself");
        Config definitions = ConfigFactory.parseMap(Map.of(
                "vhosts", List.of(Map.of("name", "/")),
                "users", List.of(Map.of("name", Certificates.USER, "password", PASSWORD, "tags", "")),
                "permissions",
                        List.of(Map.of(
                                "user",
                                Certificates.USER,
                                "vhost",
                                "/",
                                "configure",
                                ".*",
                                "read",
                                ".*",
                                "write",
                                ".*"))));
        Path file = Files.writeString(
                folder.resolve("definitions.json"), definitions.root().render(ConfigRenderOptions.concise()));
        broker = RabbitBroker.start(Map.of(
                "load_definitions", file.toString(),
                "ssl_options.cacertfile", Certificates.path("ca.pem"),
                "ssl_options.certfile", Certificates.path("broker.pem"),
                "ssl_options.keyfile", Certificates.path("broker.key"),
                "ssl_options.verify", "verify_peer",
                "ssl_options.fail_if_no_peer_cert", "false",
                "ssl_cert_login_from", "common_name",
                "auth_mechanisms.1", "PLAIN",
                "auth_mechanisms.2", "EXTERNAL"));
    }

    @Override
    protected Config byPassword(String host) {
        return ConfigFactory.parseMap(
                Map.of("type", "rabbitmq", "host", host, "port", broker.tlsPort(), "queue", unique("secured")));
    }

    @Override
    protected Config byCertificate() {
        return byPassword(broker.host());
    }

    @Test
    void anAmqpsUriHasTheSameChecksAndMayLeaveThePasswordToItsKey() throws IOException {
        String login = "job:" + URLEncoder.encode(PASSWORD, UTF_8).replace("+", "%20");
        assertWorks(uri(login, "127.0.0.1"), file("ca", "ca.pem"));
        assertWorks(uri("job", "127.0.0.1"), file("ca", "ca.pem"), LOGIN, "username = null");
        assertRefused("localhost found", uri(login, "localhost"), file("ca", "ca.pem"));
        assertRefused("PKIX", uri(login, "127.0.0.1"));
    }

    /** The login would succeed there in plain text. */
    @Test
    void tlsNeverFallsBackToPlainText() {
        assertRefused("TLS", byCertificate(), LOGIN, "tls = true", "port = " + broker.port());
    }

    @Test
    void tlsHasItsOwnUsualPort() {
        assertThat(source(byCertificate(), "port = null, tls = true"))
                .asString()
                .contains("127.0.0.1:5671");
    }

    private static Config uri(String login, String host) {
        return ConfigFactory.parseMap(Map.of(
                "type",
                "rabbitmq",
                "uri",
                "amqps://" + login + "@" + host + ":" + broker.tlsPort(),
                "queue",
                unique("uri")));
    }
}
