package io.spaf.connectors.file;

import static io.spaf.connectors.file.Fixtures.context;
import static io.spaf.connectors.file.Fixtures.gzip;
import static io.spaf.connectors.file.Fixtures.sink;
import static io.spaf.connectors.file.Fixtures.source;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.connector.Connectors;
import io.spaf.conformance.connector.SmallHeap;
import io.spaf.spi.Message;
import io.spaf.spi.SinkWriter;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.SplitOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Copies records at and past the default limits from a source to a sink, in a JVM with a heap of 256 MB. */
class LimitsTest {
    private static final int LIMIT = 16 << 20;

    /** Text that Java keeps at two bytes a character, of exactly that many bytes in UTF-8. */
    private static String text(int bytes) {
        return "€" + "x".repeat(bytes - 3);
    }

    @TempDir
    Path folder;

    @Test
    void linesAtTheLimitAreCopiedAndLongerOnesRejected() throws IOException {
        String longest = text(LIMIT) + "\n";
        write("in", longest.repeat(3) + "y" + longest + "last\n");

        assertThat(copy("lines")).singleElement().asString().startsWith("4 " + LIMIT + " The line is longer than");
        assertOutput(longest.repeat(3) + "last\n");
    }

    @Test
    void aGzipBombIsOneBadLineInAFileAndOnTheConsole() throws IOException {
        byte[] member = gzip(new byte[LIMIT]);
        try (OutputStream file = Files.newOutputStream(folder.resolve("in"))) {
            file.write(gzip("first\n".getBytes(UTF_8)));
            for (int i = 0; i < 20; i++) {
                file.write(member);
            }
            file.write(gzip("\nlast\n".getBytes(UTF_8)));
        }

        for (String source : List.of("lines", "console")) {
            assertThat(copy(source)).singleElement().asString().contains("2 " + LIMIT, "'source.max-record-size'");
            assertOutput("first\nlast\n");
        }
    }

    @Test
    void aRowAtTheLimitIsCopiedAndAQuoteThatIsOpenForLongerIsRejected() throws IOException {
        String longest = "\"" + text(LIMIT - 7) + "\nx,\",1\n";
        write("in", "a,b\n" + longest + "\"open,2" + "\n".repeat(LIMIT) + "last,3\n");

        assertThat(copy("csv")).singleElement().asString().contains("4 7 A quote", "'source.max-record-size'");
        assertOutput("a,b\n" + longest + "last,3\n");
    }

    @Test
    void jsonAtItsLimitsIsCopiedAndPastThemRejected() throws IOException {
        String widest = "[" + "{\"a\":{}},".repeat(399_998) + "{}]\n";
        String within = "\"" + text(LIMIT - 2) + "\"\n" + "[".repeat(500) + "]".repeat(500) + "\n" + widest;
        write("in", within + "[".repeat(1_000_000) + "\n[" + "{},".repeat(5_000_000) + "{}]\n1\n");

        assertThat(copy("jsonl"))
                .satisfiesExactly(
                        deep -> assertThat(deep).contains("4 1000000", "'source.max-json-depth'"),
                        wide -> assertThat(wide).contains("5 15000004", "'source.max-json-tokens'"));
        assertOutput(within + "1\n");
    }

    @Test
    void aWholeFileAtTheLimitIsCopiedAndALargerOneRejected() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        for (long size : List.of(64L << 20, 4L << 30)) {
            try (RandomAccessFile sparse =
                    new RandomAccessFile(folder.resolve("in/" + size).toFile(), "rw")) {
                sparse.setLength(size);
            }
        }

        assertThat(copy("bytes"))
                .singleElement()
                .asString()
                .contains(LIMIT + " The record has 4294967296 bytes", "was cut");
        assertThat(folder.resolve("out/67108864")).hasSize(64 << 20);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    /** For each rejected record, its line, the number of its bytes and the cause. */
    private List<String> copy(String source) throws IOException {
        return SmallHeap.run(Copy.class, folder.toString(), source);
    }

    /** A failure must not print these strings. */
    private void assertOutput(String expected) throws IOException {
        Path part = Listing.of(folder.resolve("out"), true, "other").get(0);
        assertThat(Files.readString(part).equals(expected))
                .as("the output is the good input")
                .isTrue();
        Files.delete(part);
    }

    static final class Copy implements SplitOutput {
        private final SinkWriter writer;
        private boolean finished;

        private Copy(SinkWriter writer) {
            this.writer = writer;
        }

        public static void main(String[] arguments) throws IOException {
            Path in = Path.of(arguments[0], "in");
            boolean console = arguments[1].equals("console");
            String format = console ? "" : "format = " + arguments[1];
            SourceConnector source =
                    console ? Connectors.source(ConfigFactory.parseString("type = console")) : source(in, format);
            if (console) {
                System.setIn(new GZIPInputStream(Files.newInputStream(in)));
            }
            try (SinkWriter writer = sink(in.resolveSibling("out"), format).openWriter(context("run"));
                    SourceReader reader = source.openReader(context("run"))) {
                for (var split : source.openFinder(context("run")).find(Set.of())) {
                    Copy copy = new Copy(writer);
                    reader.add(split, copy);
                    while (!copy.finished) {
                        reader.poll(100);
                    }
                }
                writer.flush();
            }
        }

        @Override
        public void emit(long offset, Message<?, ?> message) {
            try {
                writer.write(message);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void reject(long offset, Message<byte[], byte[]> raw, Exception cause) {
            System.out.println(offset + " " + raw.value().length + " " + cause.getMessage());
        }

        @Override
        public void advance(String position) {}

        @Override
        public void finish() {
            finished = true;
        }
    }
}
