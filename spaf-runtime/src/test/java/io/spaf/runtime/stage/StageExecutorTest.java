package io.spaf.runtime.stage;

import static io.spaf.runtime.Nodes.PASS;
import static io.spaf.runtime.Nodes.RUN;
import static io.spaf.runtime.Nodes.discard;
import static io.spaf.runtime.Nodes.sequence;
import static io.spaf.runtime.Nodes.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Collector;
import io.spaf.api.Headers;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Topology;
import io.spaf.runtime.exchange.Envelope;
import io.spaf.runtime.plan.Planner;
import io.spaf.spi.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StageExecutorTest {
    private static final Envelope RECORD =
            new Envelope(new Message<>("key", 7L, 1, Headers.NONE), "the start, line", 3, Envelope.DAWN);
    private static final List<String> EVENTS = new ArrayList<>();

    private final Topology topology = new Topology().setSource("In", sequence(1));
    private final List<Message<?, ?>> written = new ArrayList<>();
    private final List<byte[]> sent = new ArrayList<>();

    @Test
    void aProcessorCannotSwallowAnErrorFromFurtherDown() {
        topology.addProcessor("Careless", (key, value, out) -> {
                    try {
                        out.collect(key, value);
                    } catch (RuntimeException e) {
                        EVENTS.add("swallowed");
                    }
                })
                .addProcessor("Broken", (key, value, out) -> {
                    throw new IllegalStateException("no");
                });
        StageExecutor executor = open();

        assertThatThrownBy(() -> executor.accept(RECORD))
                .hasMessage(
                        "Node 'Broken' failed on the record from the start, line 3: java.lang.IllegalStateException: no");
        assertThatThrownBy(executor::flush).isInstanceOf(JobFailedException.class);
    }

    @Test
    void newHeadersAndTimeReachOnlyThatProcessorsOutput() {
        topology.addProcessor("Stamp", new Stamp(), "In")
                .addSink("Stamped", discard(), "Stamp")
                .addProcessor("Sibling", PASS, "In");

        open().accept(RECORD);

        assertThat(written)
                .containsExactly(new Message<>("key", 7L, 2, Headers.NONE.with("by", "Stamp")), RECORD.message());
    }

    @Test
    void aRecordEmittedFromCloseIsAnErrorRatherThanALoss() {
        topology.addProcessor("Hoarder", new Hoarder());
        StageExecutor executor = open();
        executor.accept(RECORD);

        assertThatThrownBy(executor::close).hasMessageContainingAll("'Hoarder'", "only during process");
    }

    @Test
    void aFailedInitClosesThoseThatHadStarted() {
        EVENTS.clear();
        topology.addProcessor("A", new Logged("A"))
                .addProcessor("B", new Logged("broken"))
                .addProcessor("C", new Logged("C"));

        assertThatThrownBy(this::open).hasMessageContaining("'B' failed while starting");
        assertThat(EVENTS).containsExactly("init A", "close A");
    }

    @Test
    void aPacketWaitsForMoreRecordsUntilItIsPushed() {
        topology.addProcessor("Far", PASS).rebalance("In", "Far");
        StageExecutor executor = open();

        executor.accept(RECORD);
        executor.accept(RECORD);
        assertThat(sent).isEmpty();

        executor.push();
        executor.flush();
        assertThat(sent).hasSize(1);
    }

    @Test
    void aValueThatTheSinksFormatCannotWriteNamesTheSinkAndTheKey() {
        topology.addProcessor("Bytes", (key, value, out) -> out.collect(key, new byte[1]))
                .setSink("Screen", sink("type = console"));
        StageExecutor executor =
                new StageExecutor(RUN, Planner.plan(topology, 1).stages().get(0), 0, (exchange, to, packet) -> {});

        assertThatThrownBy(() -> executor.accept(RECORD))
                .hasMessageContainingAll("'Screen'", "line 3", "'sink.format'");
    }

    private StageExecutor open() {
        return new StageExecutor(
                RUN,
                Planner.plan(topology.setSink("Out", discard()), 1).stages().get(0),
                0,
                Host.of((exchange, receiver, packet) -> sent.add(packet))
                        .withSinks(sink -> record -> written.add(record.message())));
    }

    private static final class Stamp implements Processor<Object, Object, Object, Object> {
        private transient ProcessorContext context;

        @Override
        public void init(ProcessorContext given) {
            context = given;
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            context.setHeaders(context.headers().with("by", context.node()));
            context.setTimestamp(context.timestamp().orElse(Instant.MIN).plusMillis(1));
            out.collect(key, value);
        }
    }

    private static final class Hoarder implements Processor<Object, Object, Object, Object> {
        private transient Runnable emit;

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            emit = () -> out.collect(key, value);
        }

        @Override
        public void close() {
            emit.run();
        }
    }

    private record Logged(String name) implements Processor<Object, Object, Object, Object> {
        @Override
        public void init() {
            if (name.equals("broken")) {
                throw new IllegalStateException(name);
            }
            EVENTS.add("init " + name);
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            out.collect(key, value);
        }

        @Override
        public void close() {
            EVENTS.add("close " + name);
        }
    }
}
