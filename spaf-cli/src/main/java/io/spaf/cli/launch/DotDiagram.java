package io.spaf.cli.launch;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/** Graphviz's language. */
final class DotDiagram implements Diagram {
    @Override
    public String box(String id, List<String> lines, boolean connector) {
        String label = lines.stream().map(DotDiagram::escape).collect(joining("\\n"));
        return id + " [label=\"" + label + "\"" + (connector ? ", style=rounded" : "") + "];";
    }

    @Override
    public String arrow(String from, String to, Optional<String> label) {
        return from + " -> " + to
                + label.map(text -> " [label=\"" + text + "\"]").orElse("") + ";";
    }

    @Override
    public String document(String statements) {
        return "digraph topology {\n  rankdir=LR;\n  node [shape=box];\n" + statements + "}\n";
    }

    /** In a label, Graphviz reads both backslash escapes and HTML entities. */
    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("&", "&amp;")
                .replaceAll("\\p{Cntrl}", " ");
    }
}
