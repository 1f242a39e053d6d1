package io.spaf.cli.language;

import io.spaf.spi.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that a file says, in its order. Nothing may be said twice, and each name must be declared somewhere. */
final class Statements {
    /** With these limits, the generated wiring fits into one Java method. */
    private static final int MAX_NODES = 500;

    private static final int MAX_EDGES = 2000;

    private final Map<String, Declaration> nodes = new LinkedHashMap<>();
    private final Map<List<Object>, Arrow> arrows = new LinkedHashMap<>();
    private final Map<String, Line> records = new LinkedHashMap<>();

    Map<String, Declaration> nodes() {
        return nodes;
    }

    List<Arrow> arrows() {
        return List.copyOf(arrows.values());
    }

    Map<String, Line> records() {
        return records;
    }

    void add(Declaration node) {
        Declaration earlier = nodes.putIfAbsent(node.name(), node);
        if (earlier != null) {
            throw node.line()
                    .mistake(
                            "Duplicate name '%s': it is already a %s, on line %d.",
                            node.name(), earlier.kind(), earlier.line().number());
        }
        limit(nodes.size(), MAX_NODES, "nodes", node.line());
    }

    void add(Arrow arrow) {
        Arrow earlier = arrows.putIfAbsent(List.of(arrow.from(), arrow.to(), arrow.sideOutput()), arrow);
        if (earlier != null) {
            throw arrow.line()
                    .mistake(
                            "Duplicate edge from '%s' to '%s': it is already on line %d.",
                            arrow.from(), arrow.to(), earlier.line().number());
        }
        limit(arrows.size(), MAX_EDGES, "edges", arrow.line());
    }

    void addRecord(String name, Line line) {
        if (BuiltIn.named(name).isPresent()) {
            throw line.mistake("The type '%s' is built in. Remove this line, or choose another name.", name);
        }
        Line earlier = records.putIfAbsent(name, line);
        if (earlier != null) {
            throw line.mistake("Duplicate type '%s': it is already on line %d.", name, earlier.number());
        }
        limit(records.size(), MAX_NODES, "types", line);
    }

    /** Called after the last line, since a name may be used above its declaration. */
    void checkNames() {
        for (Arrow arrow : arrows.values()) {
            checkNode(arrow.from(), arrow.line());
            checkNode(arrow.to(), arrow.line());
        }
        for (Declaration node : nodes.values()) {
            Stream.concat(node.takes().stream(), node.emits().stream())
                    .flatMap(KeyValue::both)
                    .flatMap(DataType::parts)
                    .forEach(type -> checkType(type, node.line()));
        }
    }

    private void checkNode(String name, Line line) {
        if (!nodes.containsKey(name)) {
            throw line.mistake(
                    "Unknown node '%s'.%s Each node is declared on a line of its own, as a source, processor or sink.",
                    name, Spelling.hint(name, nodes.keySet()));
        }
    }

    private void checkType(DataType type, Line line) {
        if (type.builtIn().isEmpty() && !records.containsKey(type.name())) {
            List<String> known = new ArrayList<>(records.keySet());
            Stream.of(BuiltIn.values()).map(BuiltIn::toString).forEach(known::add);
            throw line.mistake(
                    "Unknown type '%s'.%s For a record of your own, add the line 'type %s'.",
                    type.name(), Spelling.hint(type.name(), known), type.name());
        }
        int wanted = type.builtIn()
                .map(builtIn -> builtIn.type().getTypeParameters().length)
                .orElse(0);
        if (type.arguments().size() != wanted) {
            throw line.mistake(
                    "%s takes %s, but found %s.",
                    type.name(),
                    List.of("no type argument", "one type argument", "two type arguments")
                            .get(wanted),
                    type);
        }
    }

    private static void limit(int count, int most, String things, Line line) {
        if (count > most) {
            throw line.mistake("The topology is over the limit of %d %s.", most, things);
        }
    }
}
