package io.spaf.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Element;
import io.spaf.api.Topology;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a compiler can show: the types of a pipeline, and state that outlives a change to its classes. */
class CompiledProgramsTest {
    private static final String PROGRAM = """
            import static io.spaf.testing.TestConnectors.*;
            import io.spaf.api.*;
            import io.spaf.api.flow.*;
            import java.time.Duration;

            public class Program implements java.util.function.Supplier<Topology> {
                %s
                public Topology get() {
                    %s
                    return topology;
                }
            }
            """;

    private static final String CLICK = """
            record Click(String user, String url, long millis) {
                boolean human() { return !user.equals("bot"); }
                Click withoutQuery() { return new Click(user, url.split("[?]")[0], millis); }
            }
            """;

    private static final String CLICK_COUNTS = """
            Source<String, Click> clicks = boundedSource();
            Sink<String, String> counts = sink();

            Pipeline pipeline = new Pipeline();
            pipeline.from("Clicks", clicks, EventTime.of((key, click) -> click.millis(), Duration.ofSeconds(5)))  // a Flow<K, V>
                .filter((key, click) -> click.human())
                .mapValues(click -> click.withoutQuery())
                .groupBy((key, click) -> click.user())
                .window(Windows.tumbling(Duration.ofMinutes(1)))
                .dropLate()                                  // or lateTo(name, sink): the program must choose
                .count()                                     // or reduce((a, b) -> ...), aggregate(...); keys are Windowed<K>
                .map((window, count) -> Element.of(window.key(), window.start() + " " + count))   // start() is an Instant
                .to("Counts", counts);
            Topology topology = pipeline.toTopology();
            """;

    private static final String TALLIES = """
            Pipeline pipeline = new Pipeline();
            Flow<String, Integer> in = pipeline.from("In", endlessSource());
            in.groupByKey()
                .aggregate(() -> new Tally(0), (tally, n) -> new Tally(tally.sum + n), (a, b) -> a.plus(b.sum))
                .mapValues(tally -> tally.show())
                .to("Out", sink());
            Topology topology = pipeline.toTopology();
            """;

    private final ClassLoader ownLoader = Thread.currentThread().getContextClassLoader();

    @TempDir
    Path folder;

    @AfterEach
    void restoreTheLoader() {
        Thread.currentThread().setContextClassLoader(ownLoader);
    }

    @Test
    void theClickCountsCompileWithNoTypeSpeltOutAndRun() throws Exception {
        TestDriver driver = new TestDriver(load(CLICK, CLICK_COUNTS));
        var click = Thread.currentThread()
                .getContextClassLoader()
                .loadClass("Program$Click")
                .getDeclaredConstructors()[0];
        click.setAccessible(true);

        driver.input("Clicks")
                .push(null, click.newInstance("ada", "/?q", 1_000))
                .push(null, click.newInstance("bot", "/", 2_000))
                .push(null, click.newInstance("ada", "/", 59_000))
                .push(null, click.newInstance("ada", "/", 60_000))
                .end();

        assertThat(driver.output("Counts"))
                .containsExactly(
                        Element.of("ada", "1970-01-01T00:00:00Z 2"), Element.of("ada", "1970-01-01T00:01:00Z 1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Sink<String, String> counts|Sink<String, Long> counts|incompatible types",
                "Sink<String, String> counts|Sink<Long, String> counts|incompatible types",
                "click -> click.withoutQuery()|click -> click.url()|method user()",
                "-> click.millis()|-> click.user()|String cannot be converted to long",
                ".count() |.reduce((a, b) -> 1) |int cannot be converted to Click",
                ".dropLate()|.lateTo(\"Late\", counts)|incompatible types",
                ".dropLate()||method count()"
            })
    void aWrongTypeOrAMissingChoiceIsACompileError(String mistake) throws IOException {
        String[] parts = mistake.split("[|]");

        assertThat(compile(folder, CLICK, CLICK_COUNTS.replace(parts[0], parts[1])))
                .contains(parts[2]);
    }

    @Test
    void stateSurvivesFieldsAddedToARecord() throws Exception {
        assertThat(sumOverAChange("""
                record Tally(int sum) {
                    Tally plus(int n) { return new Tally(sum + n); }
                    String show() { return "" + sum; }
                }""", """
                record Tally(String note, int sum, long more) {
                    Tally(int sum) { this("new", sum, 7); }
                    Tally plus(int n) { return new Tally(note, sum + n, more); }
                    String show() { return note + " " + sum + " " + more; }
                }"""))
                .containsExactlyInAnyOrder(Element.of("old", "null 5 0"), Element.of("new", "new 1 7"));
    }

    @Test
    void stateSurvivesFieldsAddedToAndRemovedFromAPlainClass() throws Exception {
        assertThat(sumOverAChange("""
                static class Tally {
                    java.util.List<String> gone = java.util.List.of("x");
                    int sum;
                    Tally(int sum) { this.sum = sum; }
                    Tally plus(int n) { sum += n; return this; }
                    String show() { return "" + sum; }
                }""", """
                static class Tally {
                    String note = "new";
                    int sum;
                    long more = 7;
                    Tally(int sum) { this.sum = sum; }
                    Tally plus(int n) { sum += n; return this; }
                    String show() { return note + " " + sum + " " + more; }
                }"""))
                .containsExactlyInAnyOrder(Element.of("old", "null 5 0"), Element.of("new", "new 1 7"));
    }

    private List<Element<Object, Object>> sumOverAChange(String oldClass, String newClass) throws Exception {
        TestDriver before = new TestDriver(load(oldClass, TALLIES));
        before.input("In").push("old", 2);
        Snapshot snapshot = before.snapshot();

        TestDriver after = new TestDriver(load(newClass, TALLIES));
        after.restore(snapshot);
        after.input("In").push("old", 3).push("new", 1);
        return after.output("Out");
    }

    /** Makes the program's loader the thread's, which is where stored classes are looked for. */
    private Topology load(String classes, String body) throws Exception {
        Path version = Files.createTempDirectory(folder, "version");
        assertThat(compile(version, classes, body)).isEmpty();
        ClassLoader loader = new URLClassLoader(new URL[] {version.toUri().toURL()}, ownLoader);
        Thread.currentThread().setContextClassLoader(loader);
        return (Topology)
                ((Supplier<?>) loader.loadClass("Program").getConstructor().newInstance()).get();
    }

    /** Returns what the compiler says. */
    private static String compile(Path into, String classes, String body) throws IOException {
        Path file = Files.writeString(into.resolve("Program.java"), PROGRAM.formatted(classes, body));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler()
                .run(null, said, said, "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
        return said.toString();
    }
}
