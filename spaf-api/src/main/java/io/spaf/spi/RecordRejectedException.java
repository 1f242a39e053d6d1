package io.spaf.spi;

import io.spaf.api.SpafException;
import org.jspecify.annotations.Nullable;

/**
 * Thrown by {@link SinkWriter#write} for a record that can never be written, such as one that is too large. The writer
 * has kept nothing of it and takes the next, so the record may become a dead letter. An outage is no such case.
 */
public final class RecordRejectedException extends SpafException {
    private static final long serialVersionUID = 1L;

    public RecordRejectedException(String message) {
        super(message);
    }

    public RecordRejectedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
