package io.spaf.spi;

import io.spaf.api.SpafException;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Format} as a connector uses it: null passes through, and an error names the setting that chose the format.
 *
 * @param format the format's name
 * @param setting the full key of that setting
 */
public record Codec(Format.Converter converter, String format, String setting) implements Serializable {

    /** The class that {@link #decode} returns. */
    public Class<?> type() {
        return converter.type();
    }

    public @Nullable Object decode(byte @Nullable [] bytes) {
        try {
            return bytes == null ? null : converter.decode(bytes);
        } catch (IOException e) {
            throw new SpafException("Cannot be read as " + format + " (see '" + setting + "'): " + e.getMessage(), e);
        }
    }

    /**
     * The result may be the value's own array, which its maker may change once the sink's {@code write} returns.
     *
     * @throws RecordRejectedException if the format cannot hold the value
     */
    public byte @Nullable [] encode(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        try {
            return converter.encode(value);
        } catch (ClassCastException e) {
            throw new RecordRejectedException(
                    cannotWrite(value) + ". Set '" + setting + "' to a format that suits it.", e);
        } catch (IOException e) {
            throw new RecordRejectedException(cannotWrite(value) + " (see '" + setting + "'): " + e.getMessage(), e);
        }
    }

    private String cannotWrite(Object value) {
        return "A " + value.getClass().getTypeName() + " cannot be written as " + format;
    }
}
