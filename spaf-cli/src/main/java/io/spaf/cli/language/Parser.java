package io.spaf.cli.language;

import static io.spaf.cli.language.Tokens.ARROW;

import io.spaf.api.Node;
import io.spaf.api.Routing;
import io.spaf.spi.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The grammar of one line. A line with an arrow is a chain of edges, so a node may be named {@code source}. */
final class Parser {
    private static final int MAX_TYPE_DEPTH = 5;
    private static final String TYPE = "type";
    private static final List<String> KEYWORDS = List.of("source", "processor", "sink", TYPE);
    private static final Map<String, Routing> ROUTINGS =
            Map.of("by key", Routing.BY_KEY, "rebalance", Routing.REBALANCE, "broadcast", Routing.BROADCAST);

    private final Tokens tokens;
    private final Line line;
    private final Statements statements;

    Parser(Tokens tokens, Statements statements) {
        this.tokens = tokens;
        this.line = tokens.line();
        this.statements = statements;
    }

    void parse() {
        if (tokens.hasArrow()) {
            chain();
        } else if (!tokens.atEnd()) {
            declaration();
        }
        tokens.skip(";");
        if (!tokens.atEnd()) {
            throw tokens.expected("the end of the line (each declaration or chain of edges has a line of its own)");
        }
    }

    private void declaration() {
        String word = tokens.word("source, processor, sink, type or an edge 'A --> B'");
        if (!KEYWORDS.contains(word.toLowerCase(Locale.ROOT))) {
            throw line.mistake(
                    "Expected source, processor, sink, type or an edge 'A --> B', but found '%s'.%s",
                    word, Spelling.hint(word, KEYWORDS));
        }
        if (word.equalsIgnoreCase(TYPE)) {
            statements.addRecord(tokens.word("the name of a type"), line);
        } else {
            node(Kind.valueOf(word.toUpperCase(Locale.ROOT)));
        }
    }

    private void node(Kind kind) {
        String name = tokens.name();
        List<DataType> types = typeList(1);
        if (!types.isEmpty() && types.size() != 2 && (types.size() != 4 || kind != Kind.PROCESSOR)) {
            throw line.mistake(
                    "A %s has two types, <Key, Value>%s, but '%s' has %d.",
                    kind,
                    kind == Kind.PROCESSOR ? ", or four, <KeyIn, ValueIn, KeyOut, ValueOut>" : "",
                    name,
                    types.size());
        }
        Optional<KeyValue> takes = kind == Kind.SINK || types.size() == 4 ? pairAt(0, types) : Optional.empty();
        statements.add(new Declaration(kind, name, takes, pairAt(types.size() - 2, types), parallelism(), line));
    }

    private static Optional<KeyValue> pairAt(int index, List<DataType> types) {
        return types.isEmpty() ? Optional.empty() : Optional.of(new KeyValue(types.get(index), types.get(index + 1)));
    }

    private List<DataType> typeList(int depth) {
        if (!tokens.skip("<")) {
            return List.of();
        }
        if (depth > MAX_TYPE_DEPTH) {
            throw line.mistake("Types are nested deeper than the limit of %d.", MAX_TYPE_DEPTH);
        }
        List<DataType> types = commaSeparated(() -> type(depth));
        tokens.expect(">");
        return types;
    }

    private DataType type(int depth) {
        String word = tokens.word("a type");
        Optional<BuiltIn> builtIn = BuiltIn.named(word);
        return new DataType(builtIn.map(BuiltIn::toString).orElse(word), typeList(depth + 1));
    }

    private int parallelism() {
        if (!tokens.skip("[")) {
            return Node.DEFAULT_PARALLELISM;
        }
        String option = tokens.name();
        if (!option.matches("(?i)parallelism [1-9]\\d{0,8}")) {
            throw line.mistake("A node's one option is [parallelism N], with N from 1, but found '%s'.", option);
        }
        tokens.expect("]");
        return Integer.parseInt(option.substring(option.indexOf(' ') + 1));
    }

    private void chain() {
        List<String> from = commaSeparated(tokens::name);
        if (!tokens.skip(ARROW)) {
            throw tokens.expected("'" + ARROW + "' (types and parallelism go where the node is declared)");
        }
        do {
            List<String> to = commaSeparated(tokens::name);
            arrows(from, to);
            from = to;
        } while (tokens.skip(ARROW));
    }

    /** Reads the options of the edges between two groups of nodes, and adds those edges. */
    private void arrows(List<String> parents, List<String> children) {
        Routing routing = Routing.FORWARD;
        Optional<String> sideOutput = Optional.empty();
        if (tokens.skip("[")) {
            do {
                String option = edgeOption();
                if (ROUTINGS.containsKey(option) ? routing != Routing.FORWARD : sideOutput.isPresent()) {
                    throw line.mistake("An edge has at most one routing and one side output.");
                }
                routing = ROUTINGS.getOrDefault(option, routing);
                sideOutput = ROUTINGS.containsKey(option) ? sideOutput : Optional.of(tokens.name());
            } while (tokens.skip(","));
            tokens.expect("]");
        }
        for (String parent : parents) {
            for (String child : children) {
                statements.add(new Arrow(parent, child, routing, sideOutput, line));
            }
        }
    }

    private String edgeOption() {
        List<String> options = List.of("by key", "rebalance", "broadcast", "side output");
        String option = tokens.word("one of " + options).toLowerCase(Locale.ROOT);
        if (option.equals("by") || option.equals("side")) {
            option += " " + tokens.word("the rest of one of " + options).toLowerCase(Locale.ROOT);
        }
        if (!options.contains(option)) {
            throw line.mistake(
                    "An edge's options are %s, but found '%s'.%s", options, option, Spelling.hint(option, options));
        }
        return option;
    }

    private <T> List<T> commaSeparated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (tokens.skip(","));
        return items;
    }
}
