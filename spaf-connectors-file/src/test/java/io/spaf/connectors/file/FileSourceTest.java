package io.spaf.connectors.file;

import static io.spaf.conformance.connector.Connectors.message;
import static io.spaf.connectors.file.Fixtures.append;
import static io.spaf.connectors.file.Fixtures.context;
import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.source;
import static io.spaf.connectors.file.Fixtures.visible;
import static io.spaf.connectors.file.Fixtures.write;
import static io.spaf.connectors.file.Fixtures.writeValues;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import io.spaf.api.ConfigurationException;
import io.spaf.conformance.connector.Connectors;
import io.spaf.conformance.connector.Reading;
import io.spaf.spi.RecordType;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
    @TempDir
    Path folder;

    record Point(int x, int y) {}

    @ParameterizedTest
    @ValueSource(strings = {"a\n\né\n", "a\n\né", "a\r\n\r\né\r\n", "a\r\ré\r", "\uFEFFa\n\r\né"})
    void linesAreTheSameHoweverTheyWereSaved(String text) throws IOException {
        Run run = Run.of(source(file("in.txt", text), ""));

        assertThat(run.values()).containsExactly("a", "", "é");
        assertThat(run.keys()).containsOnlyNulls();
    }

    @Test
    void aFolderIsReadInOrderWithItsSubFoldersAndWithoutClutter() throws IOException {
        for (String name : List.of("b", "a", "c/d", ".DS_Store", "Thumbs.db", "c/Desktop.ini", ".git/x", "~$a")) {
            file(name, name);
        }
        Files.createSymbolicLink(folder.resolve("c/loop"), folder);

        assertThat(Run.of(source(folder, "")).values()).containsExactly("a", "b", "c/d");
        assertThat(Run.of(source(folder, "recursive = false")).values()).containsExactly("a", "b");
        assertThat(Run.of(source(folder, "pattern = \"[bd]\"")).values()).containsExactly("b", "c/d");
    }

    @Test
    void aSubFolderThatTheRunWritesIntoIsNotItsInput() throws IOException {
        file("in.txt", "input");
        writeValues(sink(folder.resolve("out"), ""), Connectors.CONTEXT.runId(), "own output");
        writeValues(sink(folder.resolve("old"), ""), "earlier", "earlier output");

        assertThat(Run.of(source(folder, "")).values()).containsExactly("input", "earlier output");
    }

    @Test
    void theClassPicksTheFormatAndTheRecordType() throws IOException {
        Path file = file("p.json", "{\"x\": 1, \"y\": 2}\n \n");

        assertThat(Run.of(source(file, "", Point.class)).values()).containsExactly(new Point(1, 2));
        assertThat(Run.of(source(file, "", byte[].class)).keys()).containsExactly("p.json");
        assertThat(Run.of(source(file, "format = json")).values()).containsExactly(Map.of("x", 1, "y", 2));
        assertThat(source(file, "format = text").recordType()).isEqualTo(new RecordType(Void.class, String.class));
        assertThat(source(file, "", Point.class).recordType()).isEqualTo(new RecordType(Void.class, Point.class));
        assertThat(source(file, "format = bytes").recordType()).isEqualTo(new RecordType(String.class, byte[].class));
    }

    @Test
    void aFormatOfTheUsersOwnTakesALineARecord() throws IOException {
        writeValues(sink(folder, "format = hex"), "run", 255, 16);

        assertThat(visible(folder).values()).containsExactly("ff\n10\n");
        assertThat(Run.of(source(folder, "format = hex")).values()).containsExactly(255, 16);
    }

    @Test
    void aBadLineIsRejectedWithItsFileAndLineAndTheRestArrive() throws IOException {
        Path file = file("p.jsonl", "{\"x\":1,\"y\":1}\n\noops\r\n{\"x\":2,\"y\":2}");

        Run run = Run.of(source(file, "", Point.class));

        assertThat(run.values()).containsExactly(new Point(1, 1), new Point(2, 2));
        assertThat(run.rejections()).singleElement().asString().startsWith(file + ", line 3: ");
        assertThat(run.rejectedBytes()).containsExactly((Object) "oops".getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lines", "jsonl", "csv"})
    void bytesThatAreNotUtf8NameTheCharsetSetting(String format) throws IOException {
        Path file = Files.write(folder.resolve("old.txt"), "\"a\"\n\"é\"\n".getBytes(ISO_8859_1));

        assertThat(Run.of(source(file, "format = " + format)).rejections())
                .singleElement()
                .asString()
                .contains(file + ", line 2", "'source.charset'");
        assertThat(Run.of(source(file, "charset = windows-1252, format = " + format))
                        .values()
                        .toString())
                .contains("é");
    }

    @Test
    void utf16WithoutAMarkIsNotTakenForUtf8() throws IOException {
        Path file = Files.write(folder.resolve("wide.txt"), "ab\ncd\n".getBytes(UTF_16LE));

        Run run = Run.of(source(file, ""));
        assertThat(run.values()).isEmpty();
        assertThat(run.rejections()).hasSize(2).allMatch(problem -> problem.contains("'source.charset' to UTF-16LE"));
        assertThat(Run.of(source(file, "charset = UTF-16LE")).values()).containsExactly("ab", "cd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aLinePastItsLimitIsRejectedOnceCutAndTheRestArriveOverRestarts(String name) throws IOException {
        Charset charset = Charset.forName(name);
        String text = "x".repeat(100) + "\r\n" + "y".repeat(300_000) + "\r\nnext\n" + "z".repeat(101);
        Path file = Files.writeString(folder.resolve("in"), text, charset);
        int limit = "x".repeat(100).getBytes(charset).length;

        try (Run run = new Run(source(file, "charset = " + name + ", max-record-size = " + limit))) {
            while (run.poll(1) && run.rejections().size() < 2) {
                run.restart();
            }
            run.restart().drain();

            assertThat(run.values()).containsExactly("x".repeat(100), "next");
            assertThat(run.lines()).containsExactly(1L, 3L);
            assertThat(run.rejectedBytes())
                    .containsExactly(
                            "y".repeat(100).getBytes(charset), "z".repeat(100).getBytes(charset));
            assertThat(run.rejections().get(0)).contains(file + ", line 2", "'source.max-record-size'", "was cut");
        }
    }

    @Test
    void aFollowedLineThatOutgrowsItsLimitIsOneBadRecord() throws IOException {
        Path file = file("in", "too long");
        try (Run run = new Run(source(file, "watch = true, max-record-size = 4")).awaitChange()) {
            append(file, ", and more\nnext\n");

            assertThat(run.restart().take(1).values()).containsExactly("next");
            assertThat(run.rejections()).hasSize(1);
        }
    }

    @Test
    void theLagOfWholeFilesIsHowManyAreWaiting() throws IOException {
        SourceConnector source = source(folder, "format = bytes");
        try (SourceReader reader = source.openReader(context("run"));
                SourceReader ofLines = source(folder, "").openReader(context("run"))) {
            reader.add(new Split(file("a", "a").toString(), Position.START.toString()), null);
            reader.add(new Split(file("b", "b").toString(), Position.START.toString()), null);

            assertThat(reader.lag()).hasValue(2);
            assertThat(ofLines.lag()).isEmpty();
        }
    }

    @Test
    void aFileThatHasYetToSettleIsABacklog() throws IOException {
        file("a", "a");
        try (Reading reading = Reading.of(source(folder, "watch = true, settle = 1h"))) {
            assertThat(reading.poll(10)).isFalse();
            assertThat(reading.caughtUp()).isFalse();
        }
    }

    @Test
    void aWholeFileIsKeyedByItsNameAndRejectedPastItsLimit() throws IOException {
        write(
                sink(folder, "format = bytes"),
                "run",
                message("big", new byte[4]),
                message("empty", new byte[0]),
                message("Zoë 100%/a+b.jpg", new byte[] {0x1f, (byte) 0x8b, 1}));

        Run run = Run.of(source(folder, "format = bytes, max-record-size = 3"));

        assertThat(run.keys()).containsExactly("Zoë 100%/a+b.jpg", "empty");
        assertThat(run.values()).containsExactly(new byte[] {0x1f, (byte) 0x8b, 1}, new byte[0]);
        assertThat(run.rejections()).singleElement().asString().contains("big", "4 bytes", "'source.max-record-size'");
        assertThat(run.rejectedBytes()).containsExactly((Object) new byte[3]);
    }

    @Test
    void manyFilesAreReadOneAtATime() throws IOException {
        for (int i = 0; i < 3000; i++) {
            file("f" + i, "a\nb\n");
        }
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        for (String settings : List.of("", "watch = true")) {
            long before = system.getOpenFileDescriptorCount();
            try (Run run = new Run(source(folder, settings))) {
                assertThat(run.take(5999).values()).hasSize(5999);
                assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + 50);
            }
        }
    }

    @Test
    void aMissingPathIsAMistakeInTheConfiguration() {
        SourceConnector relative = source(Path.of("no-such-folder"), "");

        assertThatThrownBy(() -> relative.openFinder(context("run")))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(
                        "'source.path'",
                        Path.of("no-such-folder").toAbsolutePath().toString());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "charset = klingon | source.charset",
                "delimiter = x | does not apply to the text format",
                "format = cvs | lines, csv, jsonl and bytes",
                "format = csv, delimiter = ab | source.delimiter",
                "format = csv, skip-lines = -1 | source.skip-lines",
                "max-record-size = 2G | source.max-record-size",
                "path = \"C:/in\" | Windows path",
                "pattern = \"[\" | source.pattern",
                "path = \"s3://bucket/x\" | not a URL"
            })
    void aWrongSettingIsRefusedWhenTheSourceIsMade(String settings, String words) {
        assertThatThrownBy(() -> source(folder, settings))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(words);
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
