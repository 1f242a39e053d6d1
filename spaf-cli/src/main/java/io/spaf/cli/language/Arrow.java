package io.spaf.cli.language;

import io.spaf.api.Routing;
import java.util.Optional;

/**
 * An edge, as written.
 *
 * @param sideOutput the output of {@code from} at which it starts, unless that is the main one
 */
public record Arrow(String from, String to, Routing routing, Optional<String> sideOutput, Line line) {
    /** The name by which {@code to} asks for these records in a {@link io.spaf.api.Topology}. */
    public String parent() {
        return sideOutput.orElse(from);
    }
}
