package io.spaf.api;

import java.io.Serializable;

/**
 * Carries the records of the node named {@code from} to the node named {@code to}.
 *
 * @param output the side output of {@code from} that the edge starts at, or {@link #MAIN}
 */
public record Edge(String from, String to, Routing routing, String output) implements Serializable {
    /** The output that a processor's own collector feeds. */
    public static final String MAIN = "";

    public Edge(String from, String to, Routing routing) {
        this(from, to, routing, MAIN);
    }
}
