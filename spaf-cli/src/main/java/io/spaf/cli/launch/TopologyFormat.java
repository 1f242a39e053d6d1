package io.spaf.cli.launch;

import io.spaf.api.Topology;
import java.util.Locale;

/** The ways to write a topology down. */
public enum TopologyFormat {
    /** The topology language, which {@code spaf new} reads. */
    TEXT,
    /** For Graphviz. */
    DOT,
    /** A flowchart for Markdown pages. */
    MERMAID;

    String write(Topology topology) {
        return switch (this) {
            case TEXT -> topology.describe();
            case DOT -> new DotDiagram().draw(topology);
            case MERMAID -> new MermaidDiagram().draw(topology);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
