package io.spaf.runtime.stage;

import static io.spaf.runtime.Nodes.PASS;
import static io.spaf.runtime.Nodes.RUN;
import static io.spaf.runtime.Nodes.discard;
import static io.spaf.runtime.Nodes.sequence;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Node;
import io.spaf.api.Source;
import io.spaf.api.Topology;
import io.spaf.runtime.plan.Planner;
import io.spaf.runtime.plan.Preload;
import io.spaf.spi.ConnectorContext;
import io.spaf.spi.SourceConnector;
import io.spaf.spi.SourceReader;
import io.spaf.spi.SplitFinder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InlineRunnerTest {
    @Test
    void aPreloadStartsAtTheBeginningWhateverTheSameSourceHasCommitted() {
        Topology topology = new Topology()
                .addSource("In", sequence(1))
                .addSource("Rules", new Source<>("log", "source", Node.DEFAULT_PARALLELISM, null, new Log("Rules")))
                .addSink("Copy", discard(), "Rules")
                .addProcessor("Apply", PASS, "In", "Rules")
                .broadcast("Rules", "Apply")
                .addSink("Out", discard(), "Apply");
        Preload preload = Planner.plan(topology, 1).stages().stream()
                .flatMap(stage -> stage.preloads().stream())
                .findFirst()
                .orElseThrow();
        List<byte[]> sent = new ArrayList<>();

        InlineRunner.run(RUN, preload.plan(), letter -> {}, (exchange, receiver, packet) -> sent.add(packet));

        assertThat(sent).hasSize(1);
    }

    /** Keeps its place by the node's name, as Kafka does, and one node has committed all of it. */
    private record Log(String committedBy) implements SourceConnector {
        @Override
        public boolean bounded() {
            return true;
        }

        @Override
        public String identity() {
            return "a log";
        }

        @Override
        public SplitFinder openFinder(ConnectorContext context) throws IOException {
            return context.node().equals(committedBy)
                    ? known -> List.of()
                    : sequence(3).connector().openFinder(context);
        }

        @Override
        public SourceReader openReader(ConnectorContext context) throws IOException {
            return sequence(3).connector().openReader(context);
        }
    }
}
