package io.spaf.connectors.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import io.spaf.spi.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What AMQP allows as a name, a routing key or a property: up to 255 bytes of UTF-8. */
final class ShortText {
    static final int MAX_BYTES = 255;
    static final String RULE = "must be text of at most " + MAX_BYTES + " bytes.";

    private ShortText() {}

    static boolean fits(String text) {
        return text.getBytes(UTF_8).length <= MAX_BYTES;
    }

    /** The bytes as text, or null if they are not short text. */
    static @Nullable String of(byte @Nullable [] bytes) {
        return bytes != null && bytes.length <= MAX_BYTES ? decode(bytes) : null;
    }

    /** The bytes as text of any length, or null if they are not UTF-8. */
    static @Nullable String decode(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return Arrays.equals(bytes, text.getBytes(UTF_8)) ? text : null;
    }

    /** The value of a setting, or null if it is not set. */
    static @Nullable String setting(Settings settings, String key) {
        String text = settings.find(key, Config::getString).orElse(null);
        if (text != null && !fits(text)) {
            throw settings.invalid(key, RULE);
        }
        return text;
    }
}
