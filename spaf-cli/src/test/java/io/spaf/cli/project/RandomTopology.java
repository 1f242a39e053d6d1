package io.spaf.cli.project;

import com.typesafe.config.ConfigUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A valid topology file with awkward names, every type and every option, its lines in any order. */
final class RandomTopology {
    static final List<String> TYPES =
            List.of(("String;Long;int;Double;Float;Boolean;byte[];Instant;LocalDate;UUID;Click;"
                            + "List<Click>;Object;BigDecimal;Set<UUID>;Map<String, List<Instant>>")
                    .split(";"));

    private static final List<String> KEYS = TYPES.subList(0, TYPES.indexOf("BigDecimal"));
    private static final List<String> SPLINTERS = List.of(
            " ", "\"", "\\", "\\u000a", "*/", "${x}", "[=x]", "#", "//", "-->", "\n", "\t", "\u2028", "<&>", "../",
            "%s", "'", "class", "include", "é", "名", "😀", "\0");

    private record Node(String name, String emits) {}

    private final List<String> lines = new ArrayList<>(List.of("type Click"));
    private final List<Node> parents = new ArrayList<>();
    private final Random random;
    private int names;

    private RandomTopology(long seed) {
        random = new Random(seed);
    }

    static String text(long seed) {
        return new RandomTopology(seed).write();
    }

    private String write() {
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            Node source = new Node(name(), types());
            lines.add("source " + source.name + " <" + source.emits + ">" + parallelism());
            parents.add(source);
        }
        for (int left = random.nextInt(6); left > 0; left--) {
            addProcessor();
        }
        for (Node parent : parents) {
            String sink = name();
            lines.add(
                    "sink " + sink + pick(List.of("", " <" + parent.emits + ">", " <Object, Object>")) + parallelism());
            boolean side = lines.stream().anyMatch(line -> line.startsWith("processor " + parent.name));
            String options = side && random.nextBoolean() ? " [side output " + name() + "]" : "";
            lines.add(parent.name + " --> " + sink + options);
        }
        Collections.shuffle(lines, random);
        return String.join("\n", lines);
    }

    private void addProcessor() {
        Node first = pick(parents);
        Node second = pick(parents);
        Node processor = new Node(name(), random.nextBoolean() ? first.emits : types());
        String takes = first.emits.equals(second.emits) ? pick(List.of("", first.emits + ", ")) : "Object, Object, ";
        lines.add("processor " + processor.name + " <" + takes + processor.emits + ">" + parallelism());
        String routing = pick(List.of("", " [by key]", " [rebalance]", " [broadcast]"));
        lines.add(first.name + " --> " + processor.name + routing);
        if (second != first) {
            lines.add(second.name + " --> " + processor.name + pick(List.of(routing, " [broadcast]")));
        }
        parents.add(processor);
    }

    private String name() {
        return ConfigUtil.quoteString("n" + pick(SPLINTERS) + pick(SPLINTERS) + names++);
    }

    private String types() {
        return pick(KEYS) + ", " + pick(TYPES);
    }

    private String parallelism() {
        return pick(List.of("", "", " [parallelism 3]"));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
