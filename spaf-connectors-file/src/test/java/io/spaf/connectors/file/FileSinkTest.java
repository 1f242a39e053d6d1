package io.spaf.connectors.file;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.connectors.file.Fixtures.append;
import static io.spaf.connectors.file.Fixtures.context;
import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.source;
import static io.spaf.connectors.file.Fixtures.visible;
import static io.spaf.connectors.file.Fixtures.write;
import static io.spaf.connectors.file.Fixtures.writeValues;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.ConfigurationException;
import io.spaf.conformance.connector.Connectors;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkConnector;
import io.spaf.spi.SinkWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSinkTest {
    private static final String BYTES = "format = bytes\n";

    @TempDir
    Path folder;

    @Test
    void nothingShowsBeforeAFlushAndNoFileIsEmpty() throws IOException {
        try (SinkWriter writer = sink(folder, "").openWriter(context("run7", "Out", 3))) {
            writer.flush();
            writer.write(message("key", "x".repeat(100_000)));
            writer.push();
            assertThat(visible(folder)).isEmpty();

            writer.flush();
            writer.flush();
            writer.write(message(null, "y".repeat(100_000)));
        }

        assertThat(visible(folder).values()).containsExactly("x".repeat(100_000) + "\n");
        assertThat(folder.toFile().list()).singleElement().asString().matches("part-.*-run7-3-.*\\.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", BYTES})
    void aRunIsNotResumedOnceItsOutputHasBeenDeleted(String format) throws IOException {
        SinkConnector sink = sink(folder, format);
        assertThatThrownBy(() -> sink.checkResumable(context("run"))).isInstanceOf(ConfigurationException.class);
        sink.prepare(context("run"));
        sink.checkResumable(context("run"));
        write(sink, "run", message("a.txt", format.isEmpty() ? "a" : "a".getBytes(UTF_8)));
        sink.prepare(context("run"));
        sink.checkResumable(context("run"));

        Files.delete(folder.resolve(visible(folder).firstKey()));

        assertThatThrownBy(() -> sink.checkResumable(context("run")))
                .hasMessageContaining("Delete the checkpoint folder");
        sink(folder, format + "existing = append").checkResumable(context("run"));
    }

    @Test
    void aWriterThatIsReopenedManyTimesKeepsEveryPartInOrder() throws IOException {
        List<String> values = Connectors.numbered(0, 50);
        for (String value : values) {
            writeValues(sink(folder, ""), "run", value);
        }

        assertThat(Run.of(source(folder, "")).values()).isEqualTo(values);
    }

    @Test
    void twoNodesShareAFolderAndEachClearsOnlyItsOwnTemporaries() throws IOException {
        SinkConnector sink = sink(folder, "");
        try (SinkWriter killed = sink.openWriter(context("run", "A", 0));
                SinkWriter other = sink.openWriter(context("run", "B", 0))) {
            killed.write(message(null, "a"));
            killed.flush();
            killed.write(message(null, "a".repeat(100_000)));
            other.write(message(null, "b".repeat(100_000)));

            sink.prepare(context("run", "A", 0));
            other.flush();

            assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".tmp"));
            assertThat(visible(folder).values()).containsExactly("a\n", "b".repeat(100_000) + "\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", BYTES})
    void anotherRunsFilesAreRefusedUnlessTheSettingSaysOtherwise(String format) throws IOException {
        append(folder.resolve(".DS_Store"), "hidden");
        put(format, "first", "a", "1");
        put(format, "first", "sub/b", "2");

        assertThatThrownBy(() -> put(format, "second", "c", "3"))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(folder.toString(), "'sink.existing'", "append", "replace");
        put(format + "existing = append", "second", "c", "3");
        assertThat(texts()).containsExactlyInAnyOrder("1", "2", "3");

        put(format + "existing = replace", "third", "a", "4");
        put(format + "existing = replace", "third", "d", "5");
        assertThat(texts()).containsExactlyInAnyOrder("4", "5");
    }

    @Test
    void theUsersFilesAreRefusedByDefaultAndNeverRemovedOrWrittenOver() throws IOException {
        put(BYTES, "first", "edited.txt", "ours");
        append(folder.resolve("edited.txt"), " no more");
        append(folder.resolve("part-1.txt"), "mine");
        append(folder.resolve("same.txt"), "same");
        assertThatThrownBy(() -> put(BYTES, "first", "x", "x")).hasMessageContaining("part-1.txt and 1 more");

        put(BYTES + "existing = append", "second", "same.txt", "same");
        put(BYTES + "existing = append", "second", "part-1.txt", "ours");
        sink(folder, "existing = replace").prepare(context("third"));

        assertThat(visible(folder))
                .isEqualTo(Map.of("edited.txt", "ours no more", "part-1.txt", "mine", "same.txt", "same"));
    }

    @Test
    void aPathThatIsAFileIsRefused() throws IOException {
        append(folder.resolve("out.txt"), "mine");

        assertThatThrownBy(() -> sink(folder.resolve("out.txt"), "").prepare(context("run")))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("'sink.path'", "writes into a folder");
    }

    @Test
    void recordsWithOneKeyAreAllKeptAndAReplayAddsNothing() throws IOException {
        for (int start = 0; start < 2; start++) {
            write(sink(folder, BYTES), "run", file("a.txt", "1"), file("a.txt", "2"), file("a.txt", "3"));

            assertThat(visible(folder)).containsEntry("a.txt", "1");
            assertThat(visible(folder).keySet()).allMatch(name -> name.matches("a(-\\w{12})?\\.txt"));
            assertThat(texts()).containsExactlyInAnyOrder("1", "2", "3");
            assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".tmp"));
        }
    }

    @Test
    void instancesThatRaceForTheSameNamesLoseNothing() throws IOException {
        IntStream.range(0, 2).parallel().forEach(instance -> {
            try (SinkWriter writer = sink(folder, BYTES).openWriter(context("run", "Out", instance))) {
                for (int i = 0; i < 50; i++) {
                    writer.write(file("f" + i, instance + " " + i));
                }
                writer.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(texts()).hasSize(100).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(
            strings = {
                "../x",
                "a/../../x",
                "/x",
                "..\\x",
                "C:x",
                "",
                "a/",
                ".x",
                "a/.b/x",
                "Thumbs.db",
                "link/x",
                "a\nb"
            })
    void aKeyThatIsNotAVisibleNameInsideTheFolderIsRefused(String key) throws IOException {
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.createSymbolicLink(out.resolve("link"), folder);

        try (SinkWriter writer = sink(out, BYTES).openWriter(context("run"))) {
            assertThatThrownBy(() -> writer.write(file(key, "x"))).isInstanceOf(RecordRejectedException.class);
            writer.flush();
        }
        assertThat(visible(folder)).isEmpty();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"two\nlines", "x\r"})
    void whatOneLineCannotHoldIsRefusedButJsonLinesKeepIt(String value) throws IOException {
        try (SinkWriter writer = sink(folder, "").openWriter(context("run"))) {
            assertThatThrownBy(() -> writer.write(message(null, value))).hasMessageContaining("'sink.format' to jsonl");
            writer.flush();
        }
        writeValues(sink(folder, "format = jsonl"), "run", value, "last");

        assertThat(Run.of(source(folder, "format = jsonl")).values()).containsExactly(value, "last");
    }

    @Test
    void csvHoldsNoFormulasUnlessAllowedAndNumbersStayNumbers() throws IOException {
        Object[] rows = Stream.of("=1+1", "@x", "-2+3", "-5", -1.5e-9, "+7")
                .map(cell -> Map.of("+v", cell))
                .toArray();
        writeValues(sink(folder.resolve("a"), "format = csv"), "run", rows);
        writeValues(sink(folder.resolve("b"), "format = csv, allow-formulas = true"), "run", rows);

        assertThat(visible(folder).values())
                .containsExactly("'+v\n'=1+1\n'@x\n'-2+3\n-5\n-1.5E-9\n+7\n", "+v\n=1+1\n@x\n-2+3\n-5\n-1.5E-9\n+7\n");
    }

    @Test
    void aNewColumnStartsANewPartAndAMissingOneIsEmpty() throws IOException {
        writeValues(sink(folder, "format = csv"), "run", Map.of("a", 1), Map.of("b", 2), Map.of("a", 3));

        assertThat(visible(folder).values()).containsExactly("a\n1\n", "a,b\n,2\n3,\n");
    }

    @Test
    void aValueWithoutColumnsIsNoCsvRow() {
        assertThatThrownBy(() -> writeValues(sink(folder, "format = csv"), "run", "text"))
                .hasMessageContainingAll("java.lang.String has no columns", "'sink.format'");
    }

    @Test
    void aKeyThatNoFileSystemCouldTakeIsRejectedAndTheRestAreWritten() throws IOException {
        try (SinkWriter writer = sink(folder, BYTES).openWriter(context("run"))) {
            writer.write(file("flushed", "1"));
            writer.flush();
            writer.write(file("waiting", "2"));
            for (String key : List.of("flushed/x", "waiting/x", "a/".repeat(3000) + "x")) {
                assertThatThrownBy(() -> writer.write(file(key, "x"))).isInstanceOf(RecordRejectedException.class);
            }
            writer.flush();
        }

        assertThat(visible(folder)).isEqualTo(Map.of("flushed", "1", "waiting", "2"));
    }

    @ParameterizedTest
    @CsvSource({"lines,1|3|", "jsonl,'{\"a\":1}|{\"a\":3}|'", "csv,a|1|3|"})
    void nothingIsWrittenOfAValueThatCannotBeEncoded(String format, String lines) throws IOException {
        try (SinkWriter writer = sink(folder, "format = " + format).openWriter(context("run"))) {
            writer.write(message(null, format.equals("lines") ? 1 : Map.of("a", 1)));
            assertThatThrownBy(() -> writer.write(message(null, new TreeMap<>(Map.of("b", 2, "c", new Object())))))
                    .isInstanceOf(RecordRejectedException.class);
            writer.write(message(null, format.equals("lines") ? 3 : Map.of("a", 3)));
            writer.flush();
        }

        assertThat(visible(folder).values()).containsExactly(lines.replace('|', '\n'));
    }

    @Test
    void theFieldsOfAClassAreSpelledAsInJsonAndHoldNoFormulas() throws IOException {
        record Row(long n, float f, BigDecimal d, byte[] b, UUID id, Character c, List<Object> list, String text) {}
        Row row =
                new Row(-1, -0.1f, new BigDecimal("-1.50"), new byte[] {-5}, new UUID(0, 1), '=', List.of(0.1f), " =1");

        writeValues(sink(folder, "format = csv"), "run", row);

        assertThat(visible(folder).values())
                .containsExactly("n,f,d,b,id,c,list,text\n"
                        + "-1,-0.1,-1.50,'+w==,00000000-0000-0000-0000-000000000001,'=,[0.1],' =1\n");
    }

    private void put(String settings, String run, String key, String text) throws IOException {
        write(sink(folder, settings), run, settings.startsWith(BYTES) ? file(key, text) : message(key, text));
    }

    private static Message<?, ?> file(String name, String text) {
        return message(name, text.getBytes(UTF_8));
    }

    private List<String> texts() throws IOException {
        return visible(folder).values().stream().map(String::strip).toList();
    }
}
