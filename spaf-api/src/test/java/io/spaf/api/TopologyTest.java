package io.spaf.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.spi.ConnectorContext;
import io.spaf.spi.RecordType;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.SplitFinder;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TopologyTest {
    private static final Source<String, String> TEXT = new Source<>("test", "source", 0, null, new TextSource());
    private static final Sink<String, String> SINK = new Sink<>("test", "sink", 0, context -> message -> {});
    private static final Processor<Object, Object, Object, Object> PASS = (key, value, out) -> out.collect(key, value);

    private final Topology topology = new Topology().setSource("Lines", TEXT);

    @Test
    void describesNodesEdgesAndParallelism() {
        topology.addSource("Rules", TEXT)
                .addProcessor("Length", new Length(), "Lines")
                .addProcessor("Match", PASS, "Length", "Rules")
                .addProcessor("Again", new Length(), "Lines", 2)
                .broadcast("Rules", "Match")
                .rebalance("Length", "Match")
                .setSink("Out", SINK);

        assertThat(topology.describe()).isEqualTo("""
                source    Lines  # test
                source    Rules  # test
                processor Length [parallelism 5]
                processor Match
                processor Again [parallelism 2]
                sink      Out  # test

                Lines --> Length
                Length --> Match [rebalance]
                Rules --> Match [broadcast]
                Lines --> Again
                Again --> Out
                """);
    }

    @Test
    void aVisitorSeesParentsBeforeChildren() {
        List<String> seen = new ArrayList<>();
        topology.addProcessor("Pass", PASS).setSink("Out", SINK).rebalance("Lines", "Pass");

        topology.accept(new TopologyVisitor() {
            @Override
            public void visit(Node.SourceNode source) {
                seen.add("source " + source.name());
            }

            @Override
            public void visit(Node.ProcessorNode processor) {
                seen.add("processor " + processor.name());
            }

            @Override
            public void visit(Node.SinkNode sink) {
                seen.add("sink " + sink.name());
            }
        });

        assertThat(seen).containsExactly("source Lines", "processor Pass", "sink Out");
    }

    @Test
    void refusesWrongNamesAndParents() {
        assertRefused(() -> topology.addProcessor("Lines", PASS), "Duplicate", "'Lines'");
        assertRefused(() -> topology.addProcessor(" ", PASS), "needs a name");
        assertRefused(() -> topology.addProcessor("Trim", PASS, "Line"), "'Trim'", "Did you mean 'Lines'?");
        assertRefused(() -> topology.addProcessor("Trim", PASS, "Trim"), "unknown parent 'Trim'");
        assertRefused(() -> topology.addProcessor("Trim", PASS, "Lines", "Lines"), "twice");
        assertRefused(() -> topology.addProcessor("Trim", PASS, "Lines", 0), "'Trim'", "at least 1");
        assertRefused(() -> topology.broadcast("Lines", "Trim"), "no edge");
        assertRefused(() -> new Topology().setSink("Out", SINK), "Add a source first");
        assertRefused(() -> topology.setSink("Out", SINK).addProcessor("Trim", PASS), "'Out', which is a sink");
    }

    @Test
    void refusesANodeThatReachesNoSink() {
        topology.addProcessor("Forgotten", PASS).addSink("Out", SINK, "Lines");

        assertRefused(topology::validate, "'Forgotten' reaches no sink");
        assertRefused(new Topology()::validate, "empty");
    }

    @Test
    void aLambdaThatCapturesAConnectionIsRefusedWhenAdded() throws Exception {
        try (Socket connection = new Socket()) {
            assertRefused(
                    () -> topology.addProcessor("Lookup", (key, value, out) -> out.collect(key, connection.getPort())),
                    "'Lookup'",
                    "java.net.Socket");
        }
        assertThat(topology.nodes()).hasSize(1);
    }

    @Test
    void refusesEdgeTypesThatVisiblyDiffer() {
        assertRefused(
                () -> topology.addProcessor(
                        "Decode", (String key, byte[] value, Collector<String, String> out) -> out.collect(key, "")),
                "'Lines' emits values of type java.lang.String",
                "'Decode' takes byte[]",
                "'source.format'");

        topology.addProcessor("Length", new Length());
        assertRefused(
                () -> topology.addProcessor("Twice", new Length()), "'Length' emits values of type java.lang.Integer");
        assertRefused(
                () -> topology.addProcessor("Keys", (Long key, Integer value, Collector<Long, Long> out) -> {}),
                "emits keys");
    }

    @Test
    void acceptsEdgeTypesThatMayAgree() {
        topology.addProcessor("Length", new Length())
                .addProcessor("Wider", (CharSequence key, Number value, Collector<Object, Object> out) -> {})
                .addProcessor("AfterALambda", new Length())
                .addProcessor("Generic", new Generic<String, Integer>())
                .addProcessor("AfterAGeneric", new Length());

        assertThat(topology.nodes()).hasSize(6);
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatThrownBy(call).isInstanceOf(TopologyException.class).hasMessageContainingAll(words);
    }

    @ExecutionHints(parallelism = 5)
    static final class Length implements Processor<String, String, String, Integer> {
        @Override
        public void process(String key, String value, Collector<String, Integer> out) {
            out.collect(Element.of(key, value.length()));
        }
    }

    static final class Generic<K, V> implements Processor<K, V, K, V> {
        @Override
        public void process(K key, V value, Collector<K, V> out) {
            out.collect(key, value);
        }
    }

    record TextSource() implements SourceConnector {
        @Override
        public boolean bounded() {
            return true;
        }

        @Override
        public String identity() {
            return "text";
        }

        @Override
        public RecordType recordType() {
            return new RecordType(String.class, String.class);
        }

        @Override
        public SplitFinder openFinder(ConnectorContext context) {
            throw new AssertionError("Building a topology opens nothing");
        }

        @Override
        public SourceReader openReader(ConnectorContext context) {
            throw new AssertionError("Building a topology opens nothing");
        }
    }
}
