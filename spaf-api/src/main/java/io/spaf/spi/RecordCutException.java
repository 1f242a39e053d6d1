package io.spaf.spi;

import io.spaf.api.SpafException;

/** The cause to give {@link SplitOutput#reject} with only the beginning of a record, so that it is never taken for the whole. */
public final class RecordCutException extends SpafException {
    private static final long serialVersionUID = 1L;

    public RecordCutException(String message) {
        super(message);
    }
}
