package io.spaf.runtime.format;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.spaf.spi.Format;
import io.spaf.spi.RecordType;
import io.spaf.spi.Settings;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * JSON, bound to the class asked for by Jackson. Fields that the class lacks are passed over, so a producer may add
 * some. Nothing is rounded or made up: a fraction for an integer, or no value for a primitive, is an error.
 */
public final class JsonFormat implements Format {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public Converter forType(Type type) {
        return new Json(type, JsonLimits.DEFAULT);
    }

    @Override
    public Converter forType(Type type, Settings block) {
        return new Json(type, JsonLimits.of(block));
    }

    private static final class Json implements Converter {
        private static final long serialVersionUID = 1L;

        // Only settings that Jackson 2.15 has, since a Spark cluster puts that version ahead of ours.
        private static final JsonMapper MAPPER = JsonMapper.builder()
                .addModules(new JavaTimeModule(), new Jdk8Module())
                .visibility(PropertyAccessor.FIELD, Visibility.ANY)
                .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
                .build();

        private final JavaType target;
        private final Class<?> type;
        private final JsonLimits limits;
        private transient @Nullable ObjectReader reader;

        Json(Type type, JsonLimits limits) {
            this.target = MAPPER.constructType(type);
            this.type = RecordType.erase(type);
            this.limits = limits;
        }

        @Override
        public Class<?> type() {
            return type;
        }

        @Override
        public @Nullable Object decode(byte[] bytes) throws IOException {
            ObjectReader bound = reader();
            try {
                limits.checkTokens(bound.getFactory(), bytes);
                return bound.readValue(bytes);
            } catch (JsonProcessingException e) {
                throw new IOException(
                        Objects.requireNonNullElse(e.getCause(), e) instanceof StreamConstraintsException refusal
                                ? limits.describe(refusal)
                                : field(e) + e.getOriginalMessage(),
                        e);
            }
        }

        @Override
        public byte[] encode(Object value) throws IOException {
            return MAPPER.writeValueAsBytes(value);
        }

        @Override
        public <T> T unwrap(Class<T> kind) {
            if (kind == ObjectReader.class) {
                return kind.cast(reader());
            }
            return kind == ObjectMapper.class ? kind.cast(MAPPER) : Converter.super.unwrap(kind);
        }

        private ObjectReader reader() {
            ObjectReader bound = reader;
            if (bound == null) {
                // On the mapper, this feature would also fail a class's own deserializer that reads a part through it.
                bound = MAPPER.readerFor(target)
                        .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .with(limits.parsers().setCodec(MAPPER));
                reader = bound;
            }
            return bound;
        }

        private static String field(JsonProcessingException error) {
            if (error instanceof JsonMappingException mapping
                    && !mapping.getPath().isEmpty()) {
                return mapping.getPath().stream()
                        .map(step ->
                                step.getFieldName() == null ? String.valueOf(step.getIndex()) : step.getFieldName())
                        .collect(Collectors.joining(".", "field '", "': "));
            }
            return "";
        }
    }
}
