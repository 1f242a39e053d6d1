package io.spaf.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.spi.Format;
import java.lang.reflect.Type;

/** A format of a user's own. */
public final class Hexadecimal implements Format, Format.Converter {
    private static final long serialVersionUID = 1L;

    @Override
    public String name() {
        return "hex";
    }

    @Override
    public Converter forType(Type type) {
        return this;
    }

    @Override
    public Class<?> type() {
        return Integer.class;
    }

    @Override
    public Object decode(byte[] bytes) {
        return Integer.parseInt(new String(bytes, UTF_8), 16);
    }

    @Override
    public byte[] encode(Object value) {
        return Integer.toHexString((Integer) value).getBytes(UTF_8);
    }
}
