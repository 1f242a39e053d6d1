package io.spaf.cli.language;

import io.spaf.api.TopologyException;

/** Where in a topology file something was said. */
public record Line(String file, int number) {
    /** The error for a mistake on this line. The message is a format. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    public TopologyException mistake(String message, Object... values) {
        return new TopologyException(file + ", line " + number + ": " + message.formatted(values));
    }
}
