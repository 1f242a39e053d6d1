package io.spaf.spi;

import java.lang.reflect.Type;
import java.util.stream.Stream;

/**
 * What a source or sink is made from: its settings, and the types that the application asked for.
 *
 * @param keyType {@code Object} if the application gave none
 * @param valueType {@code Object} if the application gave none
 */
public record ConnectorBlock(Settings settings, Type keyType, Type valueType) {
    /** The key of {@link io.spaf.api.Source#idleTimeout}. */
    public static final String IDLE_TIMEOUT = "idle-timeout";

    /** The key that limits the nesting of a JSON value. */
    public static final String MAX_JSON_DEPTH = "max-json-depth";

    /** The key that limits the names, values and brackets in a JSON value. */
    public static final String MAX_JSON_TOKENS = "max-json-tokens";

    /** The settings, having refused every key but these and those that SPAF itself reads. */
    public Settings allowOnly(String... keys) {
        Stream<String> common = Stream.of("type", "parallelism", IDLE_TIMEOUT, MAX_JSON_DEPTH, MAX_JSON_TOKENS);
        return settings.allowOnly(Stream.concat(common, Stream.of(keys)).toArray(String[]::new));
    }

    /** The codec named by {@code key-format}, or else the one that suits the key type. */
    public Codec keyCodec() {
        return codec("key-format", settings.string("key-format", defaultFormat(keyType)), keyType);
    }

    /** The codec named by {@code format}, or else the one that suits the value type. */
    public Codec valueCodec() {
        return valueCodec(settings.string("format", defaultFormat(valueType)));
    }

    /** The value codec of a given format, for a connector whose {@code format} key has names of its own. */
    public Codec valueCodec(String format) {
        return codec("format", format, valueType);
    }

    /** The name of the format that suits a type: {@code text}, {@code bytes} or {@code json}. */
    public static String defaultFormat(Type type) {
        if (type == Object.class || type == String.class || type == Void.class) {
            return "text";
        }
        return type == byte[].class ? "bytes" : "json";
    }

    private Codec codec(String key, String format, Type type) {
        try {
            return new Codec(
                    Services.format(settings, key, format).forType(type, settings), format, settings.pathOf(key));
        } catch (IllegalArgumentException unsuitable) {
            throw settings.invalid(
                    key,
                    "the " + format + " format cannot hold " + type.getTypeName() + ". " + unsuitable.getMessage());
        }
    }
}
