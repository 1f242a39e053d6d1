package io.spaf.cli.language;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.ConfigurationException;
import io.spaf.api.TopologyException;
import io.spaf.runtime.exchange.Buckets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TopologyFileTest {
    private static final String CLEAN = """
            source Lines
            processor "Größe messen" <String, Long>
            sink Out
            Lines --> "Größe messen" [by key]
            "Größe messen" --> Out
            """;

    @TempDir
    Path folder;

    static Stream<byte[]> asPeopleSaveAndTypeIt() {
        Stream<byte[]> saved = Stream.of(UTF_8, UTF_16LE, UTF_16BE)
                .map(charset -> ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(charset));
        Stream<String> typed = Stream.of(
                CLEAN,
                CLEAN.strip(),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", " \t\n\n\t"),
                CLEAN.replace("\n", " # a --> \"b\n"),
                CLEAN.replace("\n", "; // it's\n"),
                CLEAN.replace("\"", "").replace(" ", "\t"),
                CLEAN.replace("\"", "").replace(" ", "\u00A0 "),
                CLEAN.replace("\"", "").replace("ö", "o\u0308"),
                CLEAN.replace("\"G", "“G").replace("n\"", "n”"),
                CLEAN.replace(" --> ", "->"),
                CLEAN.replace("-->", "—>"),
                CLEAN.replace("-->", "→"),
                CLEAN.replace("source", "Source").replace("by key", "By Key"),
                CLEAN.replace(" <String, Long>", "<string,long>"),
                CLEAN.replace("]\n\"Größe messen\"", "]"),
                CLEAN.lines().sorted().collect(joining("\n")));
        return Stream.concat(saved, typed.map(text -> text.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveAndTypeIt")
    void aFileIsReadTheSameHoweverItWasSavedOrTyped(byte[] bytes) throws IOException {
        assertThat(summary(read(bytes)))
                .containsExactly(
                        "source Lines <String, String> <String, String> []",
                        "processor Größe messen <String, String> <String, Long> [Lines BY_KEY]",
                        "sink Out <String, Long> <String, Long> [Größe messen FORWARD]");
    }

    @Test
    void anotherEncodingIsRefusedWhereItMatters() throws IOException {
        assertThatThrownBy(() -> read(CLEAN.getBytes(ISO_8859_1))).hasMessageContaining("line 2: This is not UTF-8");
        assertThatThrownBy(() -> read(CLEAN.getBytes(UTF_16LE))).hasMessageContaining("line 1: This is not UTF-8");
        assertThat(read("source A # Größe\nsink B\nA --> B".getBytes(ISO_8859_1))
                        .steps())
                .hasSize(2);
    }

    @Test
    void typesThatAreLeftOutComeFromTheNeighbours() {
        Sketch sketch = parse("""
                type Click; source A; source B <int, byte[]>; processor P; processor Q; sink Y <UUID, List<Click>>
                sink Z <Object, Object>; A --> P --> Q --> Y; P, B --> Z""");

        assertThat(summary(sketch))
                .containsExactly(
                        "source A <String, String> <String, String> []",
                        "source B <Integer, byte[]> <Integer, byte[]> []",
                        "processor P <String, String> <String, String> [A FORWARD]",
                        "processor Q <String, String> <UUID, List<Click>> [P FORWARD]",
                        "sink Y <UUID, List<Click>> <UUID, List<Click>> [Q FORWARD]",
                        "sink Z <Object, Object> <Object, Object> [P FORWARD, B FORWARD]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            source Lines; sink Out; Lnes --> Out                    | 3 | Unknown node 'Lnes'. Did you mean 'Lines'?
            source A; sink Z; A --> z                               | 3 | Did you mean 'Z'?
            procesor P                                              | 1 | Did you mean 'processor'?
            source A <Strng, Long>                                  | 1 | Unknown type 'Strng'. Did you mean 'String'?
            source A <String, Click>                                | 1 | add the line 'type Click'
            source A <String, Map<Long>>                            | 1 | Map takes two type arguments
            source A <Long>                                         | 1 | two types, <Key, Value>, but 'A' has 1
            source A <Long, Long                                    | 1 | Expected '>', but the line ends
            source A; sink A                                        | 2 | Duplicate name 'A': it is already a source, on line 1
            type T; type T                                          | 2 | Duplicate type 'T'
            type string                                             | 1 | is built in
            source A; sink Z; A --> Z; A --> Z [rebalance]          | 4 | Duplicate edge from 'A' to 'Z': it is already on line 3
            source A; sink Z; A --> Z --> A                         | 3 | 'Z' is a sink
            source A; source B; A --> B                             | 3 | 'B' is a source
            processor P; P --> P                                    | 2 | cycle: P --> P
            source A; sink Z; processor P; processor Q; A --> P --> Q --> Z; Q --> P | 6 | cycle: Q --> P --> Q
            source A; processor P; sink Z; A --> P, Z               | 2 | 'P' reaches no sink
            source A; processor P; sink Z; A, P --> Z               | 2 | No source reaches 'P'
            source A <Long, Long>; sink Z <Long, String>; A --> Z   | 3 | 'A' emits <Long, Long>, but 'Z' takes <Long, String> (see line 2)
            source A <Long, Long>; source B; sink Z; A --> Z; B --> Z | 5 | which is what 'A' gives it
            source A <BigDecimal, Long>; sink Z; A --> Z [by key]   | 3 | keys of type BigDecimal
            source A; source B; processor P; sink Z; A --> P [by key] --> Z; B --> P | 6 | needs [by key] or [broadcast]
            source A; sink Z; A --> Z [side output Late]            | 3 | only a processor has side outputs
            source A; processor P; sink Z; A --> P --> Z [side output A] | 4 | Duplicate name 'A'
            A --> Z [rebalence]                                     | 1 | Did you mean 'rebalance'?
            A --> Z [rebalance, broadcast]                          | 1 | at most one routing
            source A [parallelism 0]                                | 1 | with N from 1
            source A, B                                             | 1 | Expected the end of the line
            source A <Long, Long> --> Z                             | 1 | go where the node is declared
            source; sink Z                                          | 1 | Expected a name, but the line ends
            source A; A -->                                         | 2 | Expected a name
            source A; A => Z                                        | 2 | Unexpected '='
            source "A                                               | 1 | not closed
            source "C:\\x"                                          | 1 | write a backslash as
            source " "                                              | 1 | cannot be blank
            """)
    void aMistakeIsNamedWithItsLine(String lines, int line, String cause) {
        assertThatThrownBy(() -> parse(lines))
                .isInstanceOf(TopologyException.class)
                .hasMessageStartingWith("t, line " + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void whatIsEmptyMissingOrOverALimitIsRefused() {
        String group = IntStream.range(0, 50).mapToObj(i -> "N" + i).collect(joining(", "));

        assertThatThrownBy(() -> parse("# nothing")).hasMessageContaining("has no nodes");
        assertThatThrownBy(() -> TopologyFile.read(folder.resolve("x"))).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> TopologyFile.read(folder)).isInstanceOf(ConfigurationException.class);
        assertThatThrownBy(() -> read(new byte[(1 << 20) + 1])).hasMessageContaining("limit of 1 MB");
        assertThatThrownBy(() -> parse(
                        IntStream.range(0, 501).mapToObj(i -> "sink N" + i).collect(joining("\n"))))
                .hasMessageContaining("line 501: The topology is over the limit of 500 nodes");
        assertThatThrownBy(() -> parse(group + " --> " + group)).hasMessageContaining("limit of 2000 edges");
        assertThatThrownBy(() -> parse("source A <" + "List<".repeat(100_000))).hasMessageContaining("limit of 5");
        assertThatThrownBy(() -> parse("source " + "a-b".repeat(300_000))).hasMessageContaining("limit of 200");
        assertThatThrownBy(() -> parse("source \"" + "a\\\"".repeat(300_000) + '"'))
                .hasMessageContaining("limit of 200");
    }

    @Test
    void aKeyedProcessorHasNoMoreInstancesThanTheRuntimeHasBuckets() {
        String keyed = "source A; processor P [parallelism %d]; sink Z; A --> P [by key] --> Z";

        assertThat(parse(keyed.formatted(Buckets.COUNT)).steps().get(1).parallelism())
                .isEqualTo(Buckets.COUNT);
        assertThatThrownBy(() -> parse(keyed.formatted(Buckets.COUNT + 1)))
                .hasMessageContaining("line 2: 'P' has an input by key");
    }

    @Provide
    Arbitrary<String> damaged() {
        Arbitrary<String> splinters = Arbitraries.of("", "\n", "\"", "\\", "-->", "<", ">", "[", "]", ",", "%s", "😀");
        return splinters.flatMap(splinter -> Arbitraries.integers()
                .between(0, CLEAN.length() - 2)
                .map(at -> CLEAN.substring(0, at) + splinter + CLEAN.substring(at + 2)));
    }

    @Property(seed = "1", tries = 1000)
    void damagedTextIsReadOrRefusedWithALine(@ForAll("damaged") String text) {
        try {
            assertThat(TopologyFile.parse("t", text).steps()).hasSize(3);
        } catch (TopologyException refusal) {
            assertThat(refusal).hasMessageStartingWith("t, line ");
        }
    }

    private Sketch read(byte[] bytes) throws IOException {
        return TopologyFile.read(Files.write(folder.resolve("a.topology"), bytes));
    }

    private static Sketch parse(String lines) {
        return TopologyFile.parse("t", lines.replace("; ", "\n"));
    }

    private static List<String> summary(Sketch sketch) {
        return sketch.steps().stream()
                .map(step -> "%s %s %s %s %s"
                        .formatted(
                                step.kind(),
                                step.name(),
                                step.takes(),
                                step.emits(),
                                step.inputs().stream()
                                        .map(arrow -> arrow.parent() + " " + arrow.routing())
                                        .toList()))
                .toList();
    }
}
