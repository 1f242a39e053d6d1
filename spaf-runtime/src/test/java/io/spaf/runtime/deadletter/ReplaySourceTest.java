package io.spaf.runtime.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.DeadLetter;
import io.spaf.api.DeadLetter.Encoding;
import io.spaf.api.Headers;
import io.spaf.api.Source;
import io.spaf.api.Topology;
import io.spaf.runtime.Nodes;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.format.JsonFormat;
import io.spaf.runtime.format.TextFormat;
import io.spaf.runtime.plan.ErrorPolicy;
import io.spaf.runtime.plan.Planner;
import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.stage.Host;
import io.spaf.runtime.stage.SourceRunner;
import io.spaf.runtime.stage.SplitProgress;
import io.spaf.runtime.stage.StageExecutor;
import io.spaf.spi.Codec;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.Message;
import io.spaf.spi.RecordCutException;
import io.spaf.spi.Settings;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.Split;
import io.spaf.spi.SplitFinder;
import io.spaf.spi.SplitOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ReplaySourceTest {
    private static final Codec TEXT = new Codec(new TextFormat().forType(String.class), "text", "format");
    private static final Codec LETTERS = new Codec(new JsonFormat().forType(DeadLetter.class), "json", "format");

    private final List<Object> output = new ArrayList<>();
    private final List<DeadLetter> letters = new ArrayList<>();

    @Test
    void theBeginningOfARecordIsNeverFedBackAsTheWhole() {
        run(new Script("orders", out -> {
            out.reject(1, raw("the begin"), new RecordCutException("too long"));
            out.reject(2, raw("whole"), new IllegalArgumentException("misread"));
        }));
        List<DeadLetter> first = List.copyOf(letters);
        letters.clear();

        replay(out -> first.forEach(letter -> out.emit(1, letter)));

        assertThat(output).containsExactly("whole");
        assertThat(letters).extracting("step", "value").containsExactly(tuple(DeadLetter.Step.READING, "the begin"));
    }

    @Test
    void aReplayThatReadsItsOwnLettersStopsButALaterOneTakesThem() {
        run(new Script("orders", out -> out.reject(1, raw("the begin"), new RecordCutException("too long"))));

        assertThatThrownBy(() -> replay(out -> {
                    for (int i = 0; i < Math.min(letters.size(), 10); i++) {
                        out.emit(i, letters.get(i));
                    }
                }))
                .hasMessageContaining("round for ever");
        assertThat(letters).hasSize(2);

        replay(out -> out.emit(1, letters.get(1)));

        assertThat(letters).hasSize(3);
    }

    @Test
    void aDamagedLetterStopsTheJobAndIsNotPutInAnother() {
        assertThatThrownBy(() -> replay(out -> out.decode(7, raw("{\"version\":1"), TEXT, LETTERS)))
                .hasMessageContaining("The dead letter at dead, line 7 cannot be read");
        assertThat(letters).isEmpty();
    }

    private static Message<byte[], byte[]> raw(String value) {
        return new Message<>(null, value.getBytes(UTF_8), Message.NO_TIMESTAMP, Headers.NONE);
    }

    private void replay(Consumer<SplitOutput> script) {
        ReplaySource.Codecs codecs = new ReplaySource.Codecs(TEXT, Map.of(Encoding.TEXT, TEXT));
        run(new ReplaySource(new Script("dead", script), Set.of("In"), codecs, codecs));
    }

    private void run(SourceConnector connector) {
        Topology topology = new Topology()
                .setSource("In", new Source<>("script", "source", 0, null, connector))
                .setSink("Out", Nodes.discard());
        Settings root = Settings.of(ConfigFactory.parseString("context.on-error = dead-letter"));
        Stage stage = Planner.plan(
                        topology.nodes(),
                        1,
                        ErrorPolicy.readRules(root, topology.nodes()).writingTo(Nodes.discard()))
                .stages()
                .get(0);
        Consumer<Envelope> sink = record -> {
            if (record.value() instanceof DeadLetter letter) {
                letters.add(letter);
            } else {
                output.add(record.value());
            }
        };
        Host host = Host.of((exchange, receiver, packet) -> {}).withSinks(any -> sink);
        try (StageExecutor executor = new StageExecutor(Nodes.RUN, stage, 0, host);
                SourceRunner source = new SourceRunner(Nodes.RUN, stage, 0, executor::accept)) {
            source.add(new SplitProgress(new Split("only", ""), false));
            source.poll();
        }
    }

    /** A source that plays its script as it is polled. */
    private record Script(String name, Consumer<SplitOutput> script) implements SourceConnector {
        private Object writeReplace() {
            return name;
        }

        @Override
        public boolean bounded() {
            return true;
        }

        @Override
        public String identity() {
            return name;
        }

        @Override
        public String locate(String splitId) {
            return name + ", line";
        }

        @Override
        public SplitFinder openFinder(ConnectorContext context) {
            return known -> List.of();
        }

        @Override
        public SourceReader openReader(ConnectorContext context) {
            return new SourceReader() {
                private SplitOutput output;

                @Override
                public void add(Split split, SplitOutput given) {
                    output = given;
                }

                @Override
                public boolean poll(int limit) {
                    script.accept(output);
                    return true;
                }
            };
        }
    }
}
