package io.spaf.cli.project;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.sink;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Element;
import io.spaf.api.TopologyException;
import io.spaf.api.flow.EventTime;
import io.spaf.api.flow.Flow;
import io.spaf.api.flow.Pipeline;
import io.spaf.api.flow.Windows;
import io.spaf.cli.language.BuiltIn;
import io.spaf.cli.language.Sketch;
import io.spaf.cli.language.TopologyFile;
import io.spaf.runtime.format.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
    private static final String LEAST = "source In\nsink Out\nIn --> Out\n";

    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void anyTopologyGivesJavaThatCompilesPassesItsTestAndDescribesItself(@ForAll long seed) throws Exception {
        String text = RandomTopology.text(seed);
        try (Generated project = new Generated(text)) {
            project.runItsTest();

            assertThat(shape(project.topology().describe())).as(text).isEqualTo(shape(text));
        }
    }

    @Test
    void whatDescribePrintsOfAPipelineBecomesAProjectOfThatShape() throws Exception {
        Pipeline pipeline = new Pipeline();
        Flow<String, String> views = pipeline.<String, String>from(
                        "Page views", boundedSource(), EventTime.ofTimestamps(Duration.ZERO))
                .filter((key, page) -> true)
                .map(Element::of)
                .map(Element::of);
        views.to("sink", sink());
        views.groupByKey()
                .window(Windows.tumbling(Duration.ofMinutes(1)))
                .lateTo("Too late!", sink())
                .count()
                .to("Counts", sink());
        String described = pipeline.toTopology().describe();

        try (Generated project = new Generated(described)) {
            project.runItsTest();

            assertThat(described).contains("[by key]", "side output", "# count in");
            assertThat(shape(project.topology().describe())).isEqualTo(shape(described));
        }
    }

    @Test
    void theManualsExampleGivesAProjectThatPassesItsTest() throws Exception {
        String page = Files.readString(Path.of(System.getProperty("spaf.root"), "docs/topology-language.md"));

        try (Generated project = new Generated(page.split("```(text)?")[1])) {
            project.runItsTest();

            assertThat(project.files("/Parse.java")).hasSize(1);
        }
    }

    @Test
    void theLargestTopologyCompilesAndPassesItsTest() throws Exception {
        String sources = IntStream.range(0, 496).mapToObj(i -> "In" + i).collect(joining(", "));
        String text = ("source " + sources.replace(", ", " <UUID, byte[]>\nsource ") + " <UUID, byte[]>\n")
                + "sink A\nsink B\nsink C\nsink D\n" + sources + " --> A, B, C, D [rebalance]";

        try (Generated project = new Generated(text)) {
            project.runItsTest();

            assertThat(project.topology().nodes()).hasSize(500);
        }
    }

    @Test
    void everySampleFileHoldsAValueOfItsType() throws Exception {
        List<String> types = RandomTopology.TYPES;
        String text = IntStream.range(0, types.size())
                .mapToObj(i -> "source S%d <String, %s>\nS%1$d --> Out\n".formatted(i, types.get(i)))
                .collect(joining("", "type Click\nsink Out <Object, Object>\n", ""));
        Project project = Generated.project(text);

        assertThat(project.sources())
                .flatMap(source -> source.value().type().builtIn().stream().toList())
                .contains(BuiltIn.values());
        for (Part source : project.sources()) {
            Sample sample = source.value();
            Class<?> type = sample.type().builtIn().map(BuiltIn::type).orElse(null);
            if (type != null && sample.format().equals("jsonl")) {
                assertThat(new JsonFormat().forType(type).decode(sample.line().getBytes(UTF_8)))
                        .isInstanceOf(type);
            }
        }
    }

    @Test
    void noProcessorCanTakeTheNameOfAClassThatTheGeneratedJavaUses() throws Exception {
        String text = """
                source in <UUID, List<Instant>>
                processor Own <String, Object> [parallelism 2]
                sink out
                in --> Own --> out [side output aside]
                """;
        Set<String> used = new TreeSet<>();
        try (Generated project = new Generated(text)) {
            for (Path file : project.files(".java")) {
                String code = Files.readString(file).replaceAll("(?m)/\\*.*\\*/|//.*|^import .*", "");
                Pattern.compile("(?<![.\\w])[A-Z]\\w+")
                        .matcher(code)
                        .results()
                        .forEach(found -> used.add(found.group()));
            }
        }

        assertThat(used)
                .contains("Topology", "Instant")
                .allSatisfy(name -> assertThatThrownBy(
                                () -> Generated.project(text + "processor %s\nOwn --> %1$s --> out".formatted(name)))
                        .hasMessageStartingWith("t, line 5: "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            processor | class     | P          | 4 | 'class' is a keyword in Java
            processor | 2nd pass  | P          | 4 | Start it with a letter
            processor | "+++"     | P          | 4 | has no letter or digit
            processor | topology  | P          | 4 | would be the class Topology
            processor | MAIN      | P          | 4 | would be the class MAIN
            processor | WordCount | Wordcount  | 5 | 'Wordcount' and 'WordCount' on line 4
            processor | WordCount | word-count | 5 | would both be the class WordCount
            sink      | Results   | results    | 5 | would both be the configuration block sinks.results
            sink      | WordCount | Wordcount  | 5 | 'Wordcount' and 'WordCount' on line 4
            """)
    void aNameThatJavaCannotTakeIsRefusedWithItsLine(String kind, String first, String second, int line, String cause) {
        String text = LEAST
                + "%s %s\n%1$s %s\nIn --> %2$s, %3$s".formatted(kind, first, second)
                + (kind.equals("sink") ? "" : " --> Out");

        assertThatThrownBy(() -> Generated.project(text))
                .isInstanceOf(TopologyException.class)
                .hasMessageStartingWith("t, line " + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void aTypeIsNamedAsAClassAndNoProcessorHasItsName() {
        assertThatThrownBy(() -> Generated.project(LEAST + "type page_view")).hasMessageContaining("as 'PageView'");
        assertThatThrownBy(() -> Generated.project(LEAST + "type Click\nprocessor click\nIn --> click --> Out"))
                .hasMessageContaining("line 5: 'click' and 'Click' on line 4");
    }

    @ParameterizedTest
    @CsvSource({
        "Word Count, word-count, com.example.wordcount",
        "'Café <&> ${x}', cafe-x, com.example.cafex",
        "new, new, com.example.app",
        "2027, 2027, com.example.app",
        "名, app, com.example.app"
    })
    void anyFolderNameGivesAnArtifactAndAPackage(String folder, String name, String packageName) {
        Project project = Project.of(folder, "flink", "1", TopologyFile.parse("t", LEAST));

        assertThat(List.of(project.name(), project.packageName())).containsExactly(name, packageName);
    }

    @Test
    void onlyAnEmptyFolderIsWrittenTo(@TempDir Path folder) throws IOException {
        ProjectFiles files = new ProjectFiles(Generated.project(LEAST));
        Path own = Files.writeString(folder.resolve(".notes"), "mine");

        assertThatThrownBy(() -> files.writeTo(folder)).hasMessageContaining("is not empty: it holds .notes");
        assertThatThrownBy(() -> files.writeTo(own)).hasMessageContaining("is a file");
        assertThat(folder.toFile().list()).containsExactly(".notes");
        assertThat(own).hasContent("mine");
    }

    /** What describe keeps: all but the types and the line numbers. */
    private static List<String> shape(String text) {
        Sketch sketch = TopologyFile.parse("t", text);
        return sketch.steps().stream()
                .map(step -> List.of(
                                step.kind(),
                                step.name(),
                                step.parallelism(),
                                step.inputs().stream()
                                        .map(arrow -> List.of(arrow.from(), arrow.routing(), arrow.sideOutput()))
                                        .toList())
                        .toString())
                .toList();
    }
}
