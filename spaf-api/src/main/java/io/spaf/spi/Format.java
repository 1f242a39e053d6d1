package io.spaf.spi;

import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * A way to write keys or values as bytes, for any connector. List it in {@code META-INF/services/io.spaf.spi.Format}.
 */
public interface Format {
    /** The value of {@code format} or {@code key-format} that picks this format. */
    String name();

    /**
     * @param type what the application asked for, or {@code Object} if it left that to the format
     * @throws IllegalArgumentException with advice, if the format cannot hold that type
     */
    Converter forType(Type type);

    /** As {@link #forType(Type)}, for a format that heeds settings in the connector's block. */
    default Converter forType(Type type, Settings block) {
        return forType(type);
    }

    /** Converts one type. It never sees null, and several threads may call it at once. */
    interface Converter extends Serializable {
        /** The class that {@link #decode} returns. */
        Class<?> type();

        /** May keep or return the array. */
        @Nullable
        Object decode(byte[] bytes) throws IOException;

        /** @throws ClassCastException if the value is of a class that this format cannot write */
        byte[] encode(Object value) throws IOException;

        /**
         * The library's object that does the work, such as Jackson's {@code ObjectReader}, for a connector that can use
         * it without going by way of bytes.
         *
         * @throws IllegalArgumentException if there is none of that class
         */
        default <T> T unwrap(Class<T> kind) {
            throw new IllegalArgumentException("This format does not use " + kind.getName());
        }
    }
}
