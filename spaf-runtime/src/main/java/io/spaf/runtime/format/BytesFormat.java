package io.spaf.runtime.format;

import io.spaf.spi.Format;
import io.spaf.spi.RecordType;
import java.lang.reflect.Type;

/** The bytes as they are. */
public final class BytesFormat implements Format {
    @Override
    public String name() {
        return "bytes";
    }

    @Override
    public Converter forType(Type type) {
        if (!RecordType.erase(type).isAssignableFrom(byte[].class)) {
            throw new IllegalArgumentException("Ask for a byte[].");
        }
        return new Bytes();
    }

    private record Bytes() implements Converter {
        @Override
        public Class<?> type() {
            return byte[].class;
        }

        @Override
        public Object decode(byte[] bytes) {
            return bytes;
        }

        @Override
        public byte[] encode(Object value) {
            return (byte[]) value;
        }
    }
}
