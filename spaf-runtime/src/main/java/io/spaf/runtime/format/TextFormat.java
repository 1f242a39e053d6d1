package io.spaf.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.Format;
import io.spaf.spi.RecordType;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.temporal.Temporal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** UTF-8 text. It reads strings, and also writes numbers and other values that have one obvious spelling. */
public final class TextFormat implements Format {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public Converter forType(Type type) {
        Class<?> wanted = RecordType.erase(type);
        if (wanted == Void.class) {
            return new Text(Void.class);
        }
        if (!wanted.isAssignableFrom(String.class)) {
            throw new IllegalArgumentException("Ask for a String, or use the json format.");
        }
        return new Text(String.class);
    }

    private record Text(Class<?> type) implements Converter {
        @Override
        public @Nullable Object decode(byte[] bytes) throws IOException {
            if (type == Void.class) {
                return null;
            }
            // The constructor is much faster than a strict decoder, and leaves this mark wherever it met a bad byte.
            String text = new String(bytes, UTF_8);
            try {
                return text.indexOf('\uFFFD') < 0
                        ? text
                        : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            } catch (CharacterCodingException e) {
                throw new IOException("the bytes are not UTF-8. The bytes format passes them on as they are.", e);
            }
        }

        @Override
        public byte[] encode(Object value) {
            if (value instanceof String
                    || value instanceof Number
                    || value instanceof CharSequence
                    || value instanceof Boolean
                    || value instanceof Character
                    || value instanceof Enum
                    || value instanceof UUID
                    || value instanceof Temporal) {
                return value.toString().getBytes(UTF_8);
            }
            throw new ClassCastException(value.getClass().getTypeName() + " is not text");
        }
    }
}
