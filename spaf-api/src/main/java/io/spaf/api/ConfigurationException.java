package io.spaf.api;

import org.jspecify.annotations.Nullable;

/** The settings, the classpath or the place that they point to cannot work. No record has been read. */
public class ConfigurationException extends SpafException {
    private static final long serialVersionUID = 1L;

    public ConfigurationException(String message) {
        super(message);
    }

    public ConfigurationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
