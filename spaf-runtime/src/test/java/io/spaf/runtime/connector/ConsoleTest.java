package io.spaf.runtime.connector;

import static io.spaf.runtime.Nodes.RUN;
import static io.spaf.runtime.Nodes.discard;
import static io.spaf.runtime.Nodes.sink;
import static io.spaf.runtime.Nodes.source;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.spaf.api.Headers;
import io.spaf.api.Node;
import io.spaf.api.Topology;
import io.spaf.runtime.plan.Planner;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.SourceRunner;
import io.spaf.runtime.stage.SplitDiscovery;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.RecordRejectedException;
import io.spaf.spi.SinkWriter;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitOutput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleTest {
    private final InputStream in = System.in;
    private final PrintStream out = System.out;
    private final Stage stage = Planner.plan(
                    new Topology().setSource("In", source("type = console")).setSink("Out", discard()), 1)
            .stages()
            .get(0);
    private final Node.SourceNode node = stage.source().orElseThrow();
    private final ConnectorContext context = RUN.contextOf(node, 0, 1);

    @AfterEach
    void restoreStreams() {
        System.setIn(in);
        System.setOut(out);
    }

    @Test
    void inputFromWindowsReadsAsCleanInputDoes() {
        String longLine = "é".repeat(100_000);

        assertThat(read(("\uFEFFone\r\n\r\n" + longLine + "\r\nlast").getBytes(UTF_8)))
                .containsExactly("one", "", longLine, "last");
        assertThat(read("one\r\rtwo\r".getBytes(UTF_8))).containsExactly("one", "", "two");
        assertThat(read(new byte[0])).isEmpty();
    }

    @Test
    void inputThatIsNotUtf8NamesTheLine() {
        assertThatThrownBy(() -> read("fine\ncafé\n".getBytes(ISO_8859_1)))
                .hasMessageContainingAll("standard input, line 2", "not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE"})
    void utf16IsNamedAndNoLineOfItArrives(String charset) {
        assertThatThrownBy(() -> read("one\ntwo\n".getBytes(charset))).hasMessageContaining("UTF-16");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 200_000})
    void aLinePastTheLimitIsRejectedCutAndTheRestArrive(int length) throws IOException {
        String tooLong = "x".repeat(length);

        List<String> lines = transcript("max-record-size = 5", "\uFEFF12345\n" + tooLong + "\r\nnext\n" + tooLong);

        String cut =
                " xxxxx: The line is longer than the 5 bytes that 'source.max-record-size' allows, and was cut there.";
        assertThat(lines).containsExactly("1 12345", 2 + cut, "3 next", 4 + cut);
    }

    @Test
    void blankLinesAmongJsonArePassedOver() throws IOException {
        assertThat(transcript("format = json", "7\n \n8\n\n")).containsExactly("1 7", "3 8");
    }

    @Test
    void nothingIsPrintedOfARecordThatIsRejected() throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        System.setOut(new PrintStream(screen));

        try (SinkWriter writer =
                sink("type = console, print-key = true").connector().openWriter(context)) {
            assertThatThrownBy(() -> writer.write(new Message<>("key", List.of(), 0, Headers.NONE)))
                    .isInstanceOf(RecordRejectedException.class);
            assertThatThrownBy(() -> writer.write(new Message<>(List.of(), "value", 0, Headers.NONE)))
                    .isInstanceOf(RecordRejectedException.class);
            writer.write(new Message<>("k", "v", 0, Headers.NONE));
        }

        assertThat(screen.toString(UTF_8)).isEqualTo("k\tv\n");
    }

    @Test
    void keysArePrintedOnRequest() throws IOException {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        System.setOut(new PrintStream(screen));

        for (String block : List.of("type = console", "type = console, print-key = true")) {
            try (SinkWriter writer = sink(block).connector().openWriter(context)) {
                writer.write(new Message<>("key", "é", 0, Headers.NONE));
                writer.write(new Message<>(null, null, 0, Headers.NONE));
                writer.flush();
            }
        }

        assertThat(screen.toString(UTF_8)).isEqualTo("é\nnull\nkey\té\nnull\tnull\n");
    }

    private List<Object> read(byte[] input) {
        System.setIn(new ByteArrayInputStream(input));
        List<Object> lines = new ArrayList<>();
        try (SourceRunner runner = new SourceRunner(
                RUN, stage, 0, record -> lines.add(record.message().value()))) {
            SplitDiscovery.findOnce(node, context, Set.of())
                    .forEach(split -> runner.add(new SplitProgress(split, false)));
            runner.markAssigned();
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> !runner.poll() && runner.exhausted());
        }
        return lines;
    }

    private List<String> transcript(String settings, String input) throws IOException {
        System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
        Transcript output = new Transcript();
        try (SourceReader reader =
                source("type = console, " + settings).connector().openReader(context)) {
            reader.add(new Split("input", ""), output);
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> reader.poll(10) && output.finished);
        }
        return output.lines;
    }

    private static final class Transcript implements SplitOutput {
        final List<String> lines = new ArrayList<>();
        boolean finished;

        @Override
        public void emit(long offset, Message<?, ?> message) {
            lines.add(offset + " " + message.value());
        }

        @Override
        public void reject(long offset, Message<byte[], byte[]> raw, Exception cause) {
            lines.add(offset + " " + new String(raw.value(), UTF_8) + ": " + cause.getMessage());
        }

        @Override
        public void advance(String position) {}

        @Override
        public void finish() {
            finished = true;
        }
    }
}
