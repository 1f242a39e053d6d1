package io.spaf.api;

import org.jspecify.annotations.Nullable;

/** An error whose message is written for the person who runs the application, and can be shown as it is. */
public class SpafException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SpafException(String message) {
        super(message);
    }

    public SpafException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
