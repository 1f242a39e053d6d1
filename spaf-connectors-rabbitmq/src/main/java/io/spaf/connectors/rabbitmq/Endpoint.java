package io.spaf.connectors.rabbitmq;

import com.rabbitmq.client.ConnectionFactory;
import com.typesafe.config.Config;
import io.spaf.spi.Settings;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * How to reach a broker, and how to speak of it without giving away a secret.
 *
 * @param properties in the names that the client loads, with the secrets
 * @param description without them
 * @param recoveryTimeout how long an outage may last before the job fails
 */
record Endpoint(Map<String, String> properties, String description, Duration recoveryTimeout) implements Serializable {
    static final List<String> KEYS =
            List.of("uri", "host", "port", "username", "password", "virtual-host", "properties", "recovery-timeout");

    private static final Duration DEFAULT_RECOVERY_TIMEOUT = Duration.ofHours(1);
    private static final int CONNECT_MILLIS = 5_000;
    private static final int MAX_PORT = 65_535;

    /** The most that a broker can be set to accept. The client's own limit is below the broker's default. */
    private static final int MAX_MESSAGE_BYTES = 512 << 20;

    private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[?[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,7}]?");

    /** The client passes over any other name in silence, or it would undo our own handling of connections. */
    private static final Pattern PROPERTY = Pattern.compile("connection\\.(heartbeat|timeout|frame\\.max)"
            + "|handshake\\.timeout|client\\.properties\\..+"
            + "|ssl\\.(enabled|algorithm|validate\\.server\\.certificate|verify\\.hostname|key\\.password"
            + "|(key|trust)\\.store(\\.(password|type|algorithm))?)");

    private static final Map<String, String> DEFAULTS = Map.of(
            "connection.timeout", String.valueOf(CONNECT_MILLIS),
            "connection.recovery.enabled", "false",
            "ssl.validate.server.certificate", "true",
            "ssl.verify.hostname", "true");

    static Endpoint of(Settings settings) {
        Map<String, String> properties = new HashMap<>(DEFAULTS);
        properties.putAll(settings.has("uri") ? fromUri(settings) : fromHost(settings));
        for (String key : List.of("username", "password", "virtual-host")) {
            settings.find(key, Config::getString).ifPresent(value -> properties.put(key.replace('-', '.'), value));
        }
        settings.properties().forEach((name, value) -> {
            if (!PROPERTY.matcher(name).matches()) {
                throw settings.invalid(
                        "properties",
                        "'" + name + "' cannot be set here. The names are connection.heartbeat, connection.timeout,"
                                + " connection.frame.max, handshake.timeout, client.properties.* and the client's ssl.*.");
            }
            properties.put(name, value);
        });
        Map<String, String> withoutStores = new HashMap<>(properties);
        withoutStores.keySet().removeIf(name -> name.matches("ssl\\.(key|trust)\\..*"));
        try {
            return new Endpoint(
                    Map.copyOf(properties),
                    describe(factory(withoutStores)),
                    settings.duration("recovery-timeout", DEFAULT_RECOVERY_TIMEOUT));
        } catch (RuntimeException e) {
            throw settings.invalid("properties", "the client refuses a value: " + e);
        }
    }

    /** Reads the key stores, if there are any. */
    ConnectionFactory factory() {
        return factory(properties);
    }

    @Override
    public String toString() {
        return description;
    }

    private static ConnectionFactory factory(Map<String, String> properties) {
        ConnectionFactory factory = new ConnectionFactory().load(properties, "");
        factory.setMaxInboundMessageBodySize(MAX_MESSAGE_BYTES);
        return factory;
    }

    private static String describe(ConnectionFactory factory) {
        String virtualHost = factory.getVirtualHost();
        return "RabbitMQ at " + factory.getHost() + ":" + factory.getPort()
                + (virtualHost.equals("/") ? "" : " (virtual host '" + virtualHost + "')");
    }

    private static Map<String, String> fromHost(Settings settings) {
        String host = settings.string("host", ConnectionFactory.DEFAULT_HOST).strip();
        if (!HOST.matcher(host).matches()) {
            throw settings.invalid("host", "must be a name or an address alone. See also 'port' and 'uri'.");
        }
        int port = settings.positiveInt("port", ConnectionFactory.USE_DEFAULT_PORT);
        if (port > MAX_PORT) {
            throw settings.invalid("port", "must be at most " + MAX_PORT + ".");
        }
        return Map.of("host", host, "port", String.valueOf(port));
    }

    /** No error here quotes the URI or has a cause, since either may hold the password. */
    private static Map<String, String> fromUri(Settings settings) {
        if (settings.has("host") || settings.has("port")) {
            throw settings.invalid("uri", "names the host and port. Remove either it, or 'host' and 'port'.");
        }
        try {
            URI uri = new URI(settings.string("uri").strip());
            // The client would go to localhost for a host that it cannot make out, or take a password's end for a path.
            if (uri.getHost() == null
                    || uri.getPort() > MAX_PORT
                    || uri.getRawFragment() != null
                    || (uri.getRawPath() + uri.getRawQuery()).contains("@")) {
                throw new IllegalArgumentException();
            }
            ConnectionFactory parsed = new ConnectionFactory();
            parsed.setConnectionTimeout(CONNECT_MILLIS);
            parsed.setUri(uri);
            return Map.of(
                    "host", parsed.getHost(),
                    "port", String.valueOf(parsed.getPort()),
                    "username", parsed.getUsername(),
                    "password", parsed.getPassword(),
                    "virtual.host", parsed.getVirtualHost().isEmpty() ? "/" : parsed.getVirtualHost(),
                    "ssl.enabled", String.valueOf(parsed.isSSL()),
                    "connection.heartbeat", String.valueOf(parsed.getRequestedHeartbeat()),
                    "connection.timeout", String.valueOf(parsed.getConnectionTimeout()));
        } catch (URISyntaxException | GeneralSecurityException | RuntimeException e) {
            throw settings.invalid(
                    "uri",
                    "must be like \"amqp://user:password@host:5672/virtual-host\", or begin with amqps. Percent-encode"
                            + " special characters, or use the keys 'username', 'password' and 'virtual-host'.");
        }
    }
}
