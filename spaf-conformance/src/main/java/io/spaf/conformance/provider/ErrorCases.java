package io.spaf.conformance.provider;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Collector;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.Topology;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** An error stops the job, says where it came from, and loses nothing. */
interface ErrorCases extends Cases {
    @Test
    @Capability("An error stops the job, and names the node and the record")
    default void aProcessorsErrorNamesNodePositionAndCauseAndTheRecordComesAgain() {
        MemoryLog input = MemoryLog.ofNumbers(100, 1);
        MemoryOutput output = new MemoryOutput();
        Shared<AtomicBoolean> broken = rig().share(new AtomicBoolean(true));
        Witness before = new Witness(rig());
        Topology topology = new Topology()
                .setSource("In", rig().bounded(input))
                .addProcessor("Before", before)
                .addProcessor("Picky", (Object key, Integer number, Collector<Object, Integer> out) -> {
                    if (number == 42 && broken.get().get()) {
                        throw new IllegalStateException("not that one");
                    }
                    out.collect(key, number);
                })
                .rebalance("Before", "Picky")
                .setSink("Out", rig().sink(output));

        assertThatThrownBy(() -> rig().run(topology))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Picky'", "'In' at p0, offset 42", "not that one")
                .hasCauseInstanceOf(IllegalStateException.class);
        assertThat(input.committed()).isLessThanOrEqualTo(42);
        assertThat(before.lives()).isNotEmpty().allMatch(life -> life.closes == 1, "closed once");
        assertThat(input.openReaders).hasValue(0);
        assertThat(output.openWriters).hasValue(0);

        broken.get().set(false);
        rig().run(topology);
        assertThat(output.values()).containsAll(numbers(0, 100));
    }

    @Test
    @Capability("An error stops the job, and names the node and the record")
    default void anUndecodableRecordStopsAnEndlessJob() {
        MemoryLog input = MemoryLog.of("good", MemoryLog.UNDECODABLE, "good");

        assertThatThrownBy(() -> rig().run(new Topology()
                        .setSource("In", rig().endless(input))
                        .setSink("Out", rig().sink(new MemoryOutput()))))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'In' at p0, offset 1", "garbled");
        assertThat(input.committed()).isLessThanOrEqualTo(1);
    }

    @Test
    @Capability("An error stops the job, and names the node and the record")
    default void anErrorInInitNamesTheNode() {
        assertThatThrownBy(() -> rig().run(new Topology()
                        .setSource("In", rig().endless(MemoryLog.of("a")))
                        .addProcessor("Model", new WithoutModel())
                        .setSink("Out", rig().sink(new MemoryOutput()))))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Model'", "no model file");
    }

    @Test
    @Capability("Sources commit only what the sinks have flushed")
    default void aFailedFlushFailsTheJobAndCommitsNothing() {
        MemoryLog input = MemoryLog.of("a", "b");
        MemoryOutput output = new MemoryOutput();
        output.breakDown();

        assertThatThrownBy(() -> rig().run(new Topology()
                        .setSource("In", rig().bounded(input))
                        .setSink("Out", rig().sink(output))
                        .rebalance("In", "Out")))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Out'", "the disk is full");
        assertThat(input.committed()).isZero();
    }

    /** Fails to start, with an error that is not even an exception. */
    final class WithoutModel implements Processor<Object, Object, Object, Object> {
        private static final long serialVersionUID = 1L;

        @Override
        public void init() {
            throw new UnsatisfiedLinkError("no model file");
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            out.collect(key, value);
        }
    }
}
