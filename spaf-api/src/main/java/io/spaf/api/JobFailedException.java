package io.spaf.api;

import org.jspecify.annotations.Nullable;

/**
 * A running job stopped on an error. The message names the node, the record's position and the cause. That record was
 * not committed, so the next start reads it again.
 */
public final class JobFailedException extends SpafException {
    private static final long serialVersionUID = 1L;

    public JobFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
