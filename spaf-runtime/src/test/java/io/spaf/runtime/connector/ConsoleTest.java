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
import io.spaf.spi.SinkWriter;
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
        assertThat(read(new byte[0])).isEmpty();
    }

    @Test
    void inputThatIsNotUtf8NamesTheLine() {
        assertThatThrownBy(() -> read("fine\ncafé\n".getBytes(ISO_8859_1)))
                .hasMessageContainingAll("standard input, line 2", "not UTF-8");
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
}
