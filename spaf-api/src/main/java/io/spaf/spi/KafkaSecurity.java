package io.spaf.spi;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Turns a block's login and TLS settings into properties for Kafka's clients. It is here because both the connector and the
 * Samza provider talk to Kafka, and neither may depend on the other.
 */
public final class KafkaSecurity {
    private static final String MECHANISM = "sasl-mechanism";

    public static final String PROTOCOL = "security.protocol";
    public static final List<String> KEYS = List.of("username", "password", MECHANISM, Tls.KEY);

    private enum Mechanism {
        PLAIN,
        SCRAM_SHA_256,
        SCRAM_SHA_512
    }

    private KafkaSecurity() {}

    /** The user's own properties, and those that the keys stand for. */
    public static Map<String, String> addTo(Map<String, String> own, Settings settings, List<String> servers) {
        settings.refuseUnsetVariable("properties.sasl.jaas.config");
        Optional<Login> login = Login.of(settings);
        Optional<Tls> tls = Tls.of(settings);
        if (login.isEmpty() && settings.has(MECHANISM)) {
            throw settings.invalid(MECHANISM, "needs 'username' and 'password' beside it.");
        }
        Map<String, String> all = new HashMap<>();
        login.ifPresent(given -> logIn(all, given, settings.choice(MECHANISM, Mechanism.PLAIN)));
        tls.ifPresent(given -> encrypt(all, given));
        own.forEach((name, value) -> {
            if (all.put(name, value) != null) {
                throw settings.invalidProperty(
                        name, "is set by 'username', 'sasl-mechanism' or 'tls' already. Keep one way.");
            }
        });
        // Kafka itself passes over a server's scheme, and every ssl and sasl property, unless it is told the protocol.
        boolean encrypted = tls.isPresent() || servers.stream().anyMatch(server -> server.matches("(?i)\\w*SSL://.*"));
        String protocol = all.computeIfAbsent(
                        PROTOCOL,
                        unset -> (login.isPresent() || has(own, "sasl.") ? "SASL_" : "")
                                + (encrypted || has(own, "ssl.") ? "SSL" : "PLAINTEXT"))
                .toUpperCase(Locale.ROOT);
        if ((encrypted && !protocol.contains("SSL")) || (login.isPresent() && !protocol.contains("SASL"))) {
            throw settings.invalidProperty(
                    PROTOCOL, "would leave out the TLS or the login that is asked for. Remove it.");
        }
        return Map.copyOf(all);
    }

    private static void logIn(Map<String, String> properties, Login login, Mechanism mechanism) {
        String module = mechanism == Mechanism.PLAIN
                ? "org.apache.kafka.common.security.plain.PlainLoginModule"
                : "org.apache.kafka.common.security.scram.ScramLoginModule";
        properties.put("sasl.mechanism", mechanism.name().replace('_', '-'));
        properties.put(
                "sasl.jaas.config",
                "%s required username=%s password=%s;"
                        .formatted(module, quote(login.username()), quote(login.password())));
    }

    private static void encrypt(Map<String, String> properties, Tls tls) {
        properties.put("ssl.endpoint.identification.algorithm", tls.verifyHostName() ? "https" : "");
        if (tls.authorities() != null) {
            properties.put("ssl.truststore.type", "PEM");
            properties.put("ssl.truststore.certificates", tls.authorities());
        }
        Tls.Identity client = tls.client();
        if (client != null) {
            properties.put("ssl.keystore.type", "PEM");
            properties.put("ssl.keystore.certificate.chain", client.certificates());
            properties.put("ssl.keystore.key", client.key());
        }
    }

    /** For the {@link java.io.StreamTokenizer} that Kafka reads a JAAS entry with. */
    private static String quote(String text) {
        return '"' + text.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    private static boolean has(Map<String, String> properties, String prefix) {
        return properties.keySet().stream().anyMatch(name -> name.startsWith(prefix));
    }
}
