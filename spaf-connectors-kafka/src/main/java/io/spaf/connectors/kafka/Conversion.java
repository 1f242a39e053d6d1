package io.spaf.connectors.kafka;

import io.spaf.api.ConfigurationException;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorBlock;
import io.spaf.spi.RecordType;
import io.spaf.spi.Settings;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

/** How keys or values become bytes and back: by a SPAF format, or by a class written for Kafka. */
sealed interface Conversion extends Serializable {
    /** The class of the objects that are read or written, as far as it is known. */
    Class<?> type();

    /** The full key of the setting that chose this conversion. */
    String setting();

    Deserializer<?> deserializer(Map<String, String> properties);

    Serializer<Object> serializer(Map<String, String> properties);

    static Conversion ofKeys(ConnectorBlock block, Direction direction) {
        return of(block.settings(), direction, "key", "key-format", block.keyType(), block::keyCodec);
    }

    static Conversion ofValues(ConnectorBlock block, Direction direction) {
        return of(block.settings(), direction, "value", "format", block.valueType(), block::valueCodec);
    }

    private static Conversion of(
            Settings settings, Direction direction, String part, String formatKey, Type asked, Supplier<Codec> codecs) {
        String classKey = part + "-" + direction.method + "r";
        Class<?> wanted = RecordType.erase(asked);
        if (!settings.has(classKey)) {
            Codec codec = codecs.get();
            return new ByFormat(codec, direction == Direction.READ ? codec.type() : wanted);
        }
        if (settings.has(formatKey)) {
            throw settings.invalid(classKey, "cannot be set together with '" + formatKey + "'. Keep one of them.");
        }
        Class<?> plugin = load(settings, classKey, direction.contract);
        Class<?> type = direction.objectsOf(plugin);
        if (!wanted.isAssignableFrom(type) && !type.isAssignableFrom(wanted)) {
            throw settings.invalid(
                    classKey,
                    "is for " + type.getTypeName() + ", but the application asks for " + asked.getTypeName() + ".");
        }
        return new ByClass(plugin, part.equals("key"), type, settings.pathOf(classKey));
    }

    private static Class<?> load(Settings settings, String key, Class<?> contract) {
        String name = settings.string(key);
        try {
            Class<?> plugin = (Class<?>) ConfigDef.parseType(key, name, ConfigDef.Type.CLASS);
            if (!contract.isAssignableFrom(plugin)) {
                throw settings.invalid(key, name + " does not implement " + contract.getName() + ".");
            }
            return plugin;
        } catch (ConfigException e) {
            throw settings.invalid(key, "the class " + name + " is not on the classpath.");
        }
    }

    /** Whether it is for a source or a sink. */
    enum Direction {
        READ(Deserializer.class, "deserialize"),
        WRITE(Serializer.class, "serialize");

        private final Class<?> contract;
        private final String method;

        Direction(Class<?> contract, String method) {
            this.contract = contract;
            this.method = method;
        }

        private Class<?> objectsOf(Class<?> plugin) {
            Method[] candidates = Arrays.stream(plugin.getMethods())
                    .filter(each -> each.getName().equals(method) && each.getParameterCount() == 2 && !each.isBridge())
                    .toArray(Method[]::new);
            if (candidates.length != 1) {
                return Object.class;
            }
            return this == READ ? candidates[0].getReturnType() : candidates[0].getParameterTypes()[1];
        }
    }

    /** Chosen by {@code format} or {@code key-format}, or by the type that the application asked for. */
    record ByFormat(Codec codec, Class<?> type) implements Conversion {
        @Override
        public String setting() {
            return codec.setting();
        }

        @Override
        public Deserializer<?> deserializer(Map<String, String> properties) {
            return (topic, bytes) -> codec.decode(bytes);
        }

        @Override
        public Serializer<Object> serializer(Map<String, String> properties) {
            return (topic, object) -> codec.encode(object);
        }
    }

    /** Each reader or writer has its own instance of the class, configured as Kafka would. */
    record ByClass(Class<?> plugin, boolean forKeys, Class<?> type, String setting) implements Conversion {
        @Override
        public Deserializer<?> deserializer(Map<String, String> properties) {
            Deserializer<?> deserializer = (Deserializer<?>) instance();
            deserializer.configure(properties, forKeys);
            return deserializer;
        }

        @Override
        @SuppressWarnings("unchecked") // The writer explains the ClassCastException.
        public Serializer<Object> serializer(Map<String, String> properties) {
            Serializer<Object> serializer = (Serializer<Object>) instance();
            serializer.configure(properties, forKeys);
            return serializer;
        }

        private Object instance() {
            try {
                return plugin.getConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new ConfigurationException(
                        "'" + setting + "': " + plugin.getName()
                                + " must be a public class with a working public constructor that takes nothing.",
                        e);
            }
        }
    }
}
