package io.spaf.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.spaf.cli.language.DataType;
import io.spaf.cli.language.Kind;
import io.spaf.cli.language.Line;
import io.spaf.cli.language.Sketch;
import io.spaf.cli.language.Sketch.Step;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Makes the names of classes and of configuration blocks from those of nodes, and refuses what would not compile. */
final class Names {
    /** Leaves room for an extension in a file name of 255 bytes. */
    private static final int MAX_BYTES = 240;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}][\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}]*");

    /** The classes that the templates declare or use. */
    private static final String IN_TEMPLATES = """
            Application Collector Config ConfigFactory Element ExecutionHints Main MainTest Object Override Processor
            ProcessorContext String Test TestDriver Topology TypeToken""";

    private record Owner(String name, Line line) {}

    private final Set<String> reserved = new HashSet<>(Set.of(IN_TEMPLATES.split("\\s+")));

    /** By name in small letters, since the file systems of Windows and macOS do not tell case apart. */
    private final Map<String, Owner> files = new HashMap<>();

    private Names() {}

    static void check(Sketch sketch) {
        Names names = new Names();
        sketch.steps().stream()
                .flatMap(step -> Stream.concat(step.takes().both(), step.emits().both()))
                .flatMap(DataType::parts)
                .filter(type -> type.builtIn().isPresent())
                .forEach(type -> names.reserved.add(type.name()));
        sketch.records().forEach((name, line) -> names.claimRecord(new Owner(name, line)));
        sketch.steps().forEach(names::claim);
    }

    /** {@code count of Clicks} gives {@code CountOfClicks}. */
    static String className(String node) {
        return words(node)
                .map(word -> Character.toString(Character.toUpperCase(word.codePointAt(0)))
                        + word.substring(word.offsetByCodePoints(0, 1)))
                .collect(joining());
    }

    /** {@code Raw clicks} gives {@code raw-clicks}. */
    static String hyphenated(String node) {
        return words(node).collect(joining("-")).toLowerCase(Locale.ROOT);
    }

    private static Stream<String> words(String name) {
        return WORD.matcher(Normalizer.normalize(name, Normalizer.Form.NFC))
                .results()
                .map(MatchResult::group);
    }

    private void claimRecord(Owner type) {
        String className = className(type.name);
        claimClass(className, type);
        if (!className.equals(type.name)) {
            throw type.line.mistake("A type is named as a Java class is. Write '%s' as '%s'.", type.name, className);
        }
    }

    private void claim(Step step) {
        Owner node = new Owner(step.name(), step.line());
        if (step.kind() == Kind.PROCESSOR) {
            claimClass(className(step.name()), node);
        } else {
            claimFile("the configuration block " + step.kind() + "s.", hyphenated(step.name()), node);
        }
    }

    private void claimClass(String className, Owner owner) {
        if (SourceVersion.isKeyword(owner.name)) {
            throw owner.line.mistake("'%s' is a keyword in Java. Choose another name.", owner.name);
        }
        claimFile("the class ", className, owner);
        if (!SourceVersion.isIdentifier(className)) {
            throw owner.line.mistake("'%s' cannot name a Java class. Start it with a letter.", owner.name);
        }
        if (reserved.contains(className) || className.matches("(?i)main(test)?")) {
            throw owner.line.mistake(
                    "'%s' would be the class %s, a name that the generated Java already uses. Choose another.",
                    owner.name, className);
        }
    }

    private void claimFile(String role, String name, Owner owner) {
        if (name.isEmpty()) {
            throw owner.line.mistake("'%s' has no letter or digit to make a name in the project from.", owner.name);
        }
        if (name.getBytes(UTF_8).length > MAX_BYTES) {
            throw owner.line.mistake("'%s' is too long to name a file: the limit is %d bytes.", owner.name, MAX_BYTES);
        }
        Owner other = files.putIfAbsent(role + name.toLowerCase(Locale.ROOT), owner);
        if (other != null) {
            throw owner.line.mistake(
                    "'%s' and '%s' on line %d would both be %s%s. Names must differ in more than case and punctuation.",
                    owner.name, other.name, other.line.number(), role, name);
        }
    }
}
