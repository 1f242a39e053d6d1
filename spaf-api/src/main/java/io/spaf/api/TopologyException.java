package io.spaf.api;

import org.jspecify.annotations.Nullable;

/** The topology is wired wrongly. Thrown by the call that makes the mistake or, at the latest, before the job starts. */
public final class TopologyException extends ConfigurationException {
    private static final long serialVersionUID = 1L;

    public TopologyException(String message) {
        super(message);
    }

    public TopologyException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
