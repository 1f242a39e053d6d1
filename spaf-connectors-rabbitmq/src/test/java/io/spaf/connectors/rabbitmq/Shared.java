package io.spaf.connectors.rabbitmq;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Headers;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.spi.Message;
import java.util.Map;
import java.util.UUID;

/** The broker that most tests use. It starts when first needed and ends with the JVM. */
final class Shared {
    static final RabbitBroker BROKER = RabbitBroker.start();

    private Shared() {}

    /** A block that names the broker and nothing on it. */
    static Config server() {
        return ConfigFactory.parseMap(Map.of("type", "rabbitmq", "host", BROKER.host(), "port", BROKER.port()));
    }

    static String unique(String name) {
        return name + "-" + UUID.randomUUID();
    }

    /** A record with headers, given as names and texts in turn. */
    static Message<?, ?> routed(String value, String... namesAndTexts) {
        Headers headers = Headers.NONE;
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            headers = headers.with(namesAndTexts[i], namesAndTexts[i + 1]);
        }
        return new Message<>(null, value, Message.NO_TIMESTAMP, headers);
    }
}
