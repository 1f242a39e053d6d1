package io.spaf.connectors.file;

import static io.spaf.connectors.file.Fixtures.ROW;
import static io.spaf.connectors.file.Fixtures.gzip;
import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.source;
import static io.spaf.connectors.file.Fixtures.writeValues;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.spi.SourceConnector;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class RoundTripTest {
    private Path folder;

    @BeforeTry
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("spaf-file");
    }

    @AfterTry
    void removeFolder() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    @Provide
    Arbitrary<List<String>> lines() {
        return text("a é\u010a\u0d0a\uFEFF\uFFFD\"\t").list().ofMinSize(1).ofMaxSize(40);
    }

    @Provide
    Arbitrary<List<String>> cells() {
        return text("a1 é\uFEFF\",;|\t\r\n'=-#").list().ofMinSize(3).ofMaxSize(45);
    }

    /** Mostly short, with some that are longer than the fingerprint's window and than the buffers. */
    private static Arbitrary<String> text(String alphabet) {
        Arbitrary<String> brief = Arbitraries.strings().withChars(alphabet).ofMaxLength(6);
        return brief.flatMap(
                text -> Arbitraries.of(1, 1, 1, 1, 1, 1, 2, 3, 900, 15_000).map(text::repeat));
    }

    @Property(tries = 150, seed = "1")
    void restartsAtAnyPointsGiveTheSameLinesAndNumbers(@ForAll("lines") List<String> lines, @ForAll Random random)
            throws IOException {
        String lineBreak = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
        Charset charset = List.of(UTF_8, UTF_16LE, UTF_16BE).get(random.nextInt(3));
        boolean finalBreak = lines.get(lines.size() - 1).isEmpty() || random.nextBoolean();
        byte[] bytes = ("\uFEFF" + String.join(lineBreak, lines) + (finalBreak ? lineBreak : "")).getBytes(charset);
        Files.write(folder.resolve("in"), random.nextBoolean() ? gzip(bytes) : bytes);

        Run run = readWithRestarts(source(folder, ""), lines.size(), random);

        assertThat(run.values()).isEqualTo(lines);
        assertThat(run.lines())
                .isEqualTo(Stream.iterate(1L, n -> n + 1).limit(lines.size()).toList());
    }

    @Property(tries = 60, seed = "2")
    void linesReadBackAsTheyWereWritten(@ForAll("lines") List<String> lines) throws IOException {
        writeValues(sink(folder, ""), "run", lines.toArray());

        assertThat(Run.of(source(folder, "")).values()).isEqualTo(lines);
    }

    @Property(tries = 60, seed = "3")
    void jsonLinesReadBackAsTheyWereWritten(@ForAll("cells") List<String> values, @ForAll Random random)
            throws IOException {
        writeValues(sink(folder, "format = jsonl"), "run", values.toArray());

        assertThat(readWithRestarts(source(folder, "format = jsonl"), values.size(), random)
                        .values())
                .isEqualTo(values);
    }

    @Property(tries = 200, seed = "4")
    void csvRowsReadBackAsTheyWereWrittenOverRestarts(
            @ForAll("cells") List<String> cells, @ForAll @IntRange(min = 1, max = 3) int width, @ForAll Random random)
            throws IOException {
        List<Map<String, String>> rows = rows(cells, width);
        String delimiter = List.of(",", ";", "\\t").get(random.nextInt(3));
        writeValues(sink(folder, "format = csv, delimiter = \"" + delimiter + "\""), "run", rows.toArray());

        assertThat(readWithRestarts(source(folder, "format = csv", ROW), rows.size(), random)
                        .values())
                .isEqualTo(rows);
    }

    @Property(tries = 30, seed = "5")
    void aFollowedCsvFileThatArrivesInArbitraryPiecesGivesEachRowOnce(
            @ForAll("cells") List<String> cells, @ForAll Random random) throws IOException {
        List<Map<String, String>> rows = rows(cells, 2);
        writeValues(sink(folder.resolve("out"), "format = csv"), "run", rows.toArray());
        byte[] plain = Files.readAllBytes(Listing.of(folder, true, "other").get(0));
        byte[] bytes = random.nextBoolean() ? gzip(plain) : plain;
        Path file = Files.createFile(folder.resolve("in.csv"));

        try (Run run = new Run(source(file, "format = csv, watch = true"))) {
            for (int end : random.ints(8, 0, bytes.length).sorted().toArray()) {
                Files.write(file, Arrays.copyOf(bytes, end));
                run.restart().awaitChange();
            }
            Files.write(file, bytes);
            run.restart().awaitChange();

            assertThat(run.rejections()).isEmpty();
            assertThat(run.values()).isEqualTo(rows);
        }
    }

    private static List<Map<String, String>> rows(List<String> cells, int width) {
        List<Map<String, String>> rows = new ArrayList<>();
        for (int start = 0; start + width <= cells.size(); start += width) {
            Map<String, String> row = new LinkedHashMap<>();
            for (int column = 0; column < width; column++) {
                row.put(List.of("id", "a; b", "=c").get(column), cells.get(start + column));
            }
            rows.add(row);
        }
        return rows;
    }

    private static Run readWithRestarts(SourceConnector source, int count, Random random) throws IOException {
        try (Run run = new Run(source)) {
            while (run.poll(1 + random.nextInt(5)) && run.values().size() < count) {
                if (random.nextBoolean()) {
                    run.restart();
                }
            }
            assertThat(run.restart().drain().rejections()).isEmpty();
            return run;
        }
    }
}
