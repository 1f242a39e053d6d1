package io.spaf.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import io.spaf.api.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the values that the HOCON parser took without a word, but not as they were meant. No message shows a value,
 * which may be a secret.
 */
final class Garbling {
    private static final Pattern FALSE_QUOTES =
            Pattern.compile("(?s)[\u201C\u201D\u201E\u2018\u2019\u201A\u00AB\u00BB].*|'.*'");
    private static final Pattern PATH_KEY =
            Pattern.compile("(?i)(.*[-._])?(path|dir|directory|folder|file|location)s?");
    private static final Pattern ESCAPED = Pattern.compile("[\t\n\r\f\\x08]");

    private Garbling() {}

    /** @param path the value's full key */
    static void refuse(String path, ConfigValue value) {
        if (value instanceof ConfigObject block) {
            block.forEach((key, inner) -> {
                if (isTyped(inner) && (key.indexOf('\0') >= 0 || isMisdecoded(key, inner))) {
                    throw notUtf8(inner, "a key");
                }
                refuse(path.isEmpty() ? key : path + "." + key, inner);
            });
        } else if (value instanceof ConfigList list) {
            list.forEach(item -> refuse(path, item));
        } else if (isTyped(value) && value.unwrapped() instanceof String text) {
            refuseText(path, value, text);
        }
    }

    private static void refuseText(String path, ConfigValue value, String text) {
        if (isMisdecoded(text, value)) {
            throw notUtf8(value, "'" + path + "'");
        }
        if (FALSE_QUOTES.matcher(text).matches() && isUnquoted(text, value)) {
            throw error(
                    value,
                    "'" + path + "' is in curly or single quotes, which would be part of its value. Use straight"
                            + " double quotes (\").");
        }
        if (ESCAPED.matcher(text).find() && PATH_KEY.matcher(path).matches()) {
            throw error(
                    value,
                    "'" + path + "' holds a tab or a line break, as a backslash in quotes starts an escape such as \\t."
                            + " Write the path with / or with \\\\.");
        }
    }

    /** Values from system properties, the environment and maps have no line. */
    private static boolean isTyped(ConfigValue value) {
        return value.origin().lineNumber() >= 0;
    }

    /** The parser leaves this mark wherever it met a byte that is not UTF-8. */
    private static boolean isMisdecoded(String text, ConfigValue value) {
        return text.indexOf('\uFFFD') >= 0
                && value.origin().url() != null
                && source(value).isEmpty();
    }

    private static boolean isUnquoted(String text, ConfigValue value) {
        Pattern bare = Pattern.compile("(?<!\")" + Pattern.quote(text));
        return source(value).map(file -> bare.matcher(file).find()).orElse(true);
    }

    /** The text of the file that a value came from, if it came from one that is UTF-8. */
    private static Optional<CharSequence> source(ConfigValue value) {
        URL url = value.origin().url();
        if (url == null) {
            return Optional.empty();
        }
        try (InputStream file = url.openStream()) {
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(file.readAllBytes())));
        } catch (IOException notText) {
            return Optional.empty();
        }
    }

    private static ConfigurationException notUtf8(ConfigValue value, String place) {
        return error(value, "the file is not UTF-8 text, which garbles " + place + ". Save it as UTF-8.");
    }

    private static ConfigurationException error(ConfigValue value, String problem) {
        return new ConfigurationException(value.origin().description() + ": " + problem);
    }
}
