package io.spaf.spark;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Collector;
import io.spaf.api.ConfigurationException;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.State;
import io.spaf.api.Topology;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import io.spaf.runtime.standalone.JobBoard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** State and positions go back together, or not at all. */
class CheckpointsTest extends EmbeddedSpark {
    private final MemoryLog input = MemoryLog.ofNumbers(100, 2);
    private final MemoryOutput output = new MemoryOutput();
    private final AtomicBoolean broken = new AtomicBoolean();

    @Test
    void whenSparkLosesItsInstancesTheirStateGoesBackWithThePositions() {
        Topology topology = counting();
        runUntilCommitted(topology, 100);
        rig.set("context.checkpoint.interval = 1h");
        Job job = rig.start(topology);
        input.append("p0", numbers(100, 150));
        Rig.await().until(() -> output.written() == 150);

        try (JobBoard board = JobBoard.open()) {
            Instances.retire(Generation.next(board));
        }
        Rig.await().until(() -> output.written() == 200);
        job.stop();

        assertThat(output.values()).isEqualTo(numbers(1, 151));
    }

    @Test
    void stateThatWasWrittenCountsForNothingIfALaterStageFailsInTheSameBatch() throws IOException {
        // Every batch but the first flushes, so the one that fails has written its state.
        rig.set("context.checkpoint.interval = 1ms");
        Topology topology = counting();
        Job job = rig.start(topology);
        Rig.await().until(() -> input.committed() == 100);
        broken.set(true);
        input.append("p0", numbers(100, 150));

        assertThatThrownBy(job::await).isInstanceOf(JobFailedException.class);
        assertThat(input.committed()).isEqualTo(100);
        assertThat(find("\\..*\\.state")).exists();
        broken.set(false);
        runUntilCommitted(topology, 150);

        assertThat(output.values()).isEqualTo(numbers(1, 151));
    }

    @Test
    void aDamagedOrMissingFileStopsTheStartAndOnceRestoredTheJobGoesOn() throws IOException {
        Topology topology = counting();
        runUntilCommitted(topology, 100);

        for (Path file : new Path[] {find(".*\\.state"), find("checkpoint.json")}) {
            byte[] intact = Files.readAllBytes(file);
            byte[] flipped = intact.clone();
            flipped[flipped.length - 1] ^= 1;
            Files.write(file, flipped);
            assertRefused(topology, file.getFileName().toString());
            Files.write(file, new byte[0]);
            assertRefused(topology, file.getFileName().toString());
            Files.delete(file);
            assertRefused(topology, file.getFileName().toString());
            Files.write(file, intact);
        }
        input.append("p1", numbers(100, 101));
        runUntilCommitted(topology, 101);

        assertThat(output.values()).isEqualTo(numbers(1, 102));
    }

    @Test
    void aRenamedNodeThatHearsABroadcastStopsTheStart() {
        MemoryLog rules = new MemoryLog();
        runUntilCommitted(hearing(rules, "Match"), 100);

        assertRefused(hearing(rules, "Renamed"), "'Match'");
    }

    private Topology hearing(MemoryLog rules, String name) {
        return new Topology()
                .addSource("In", rig.endless(input))
                .addSource("Rules", rig.endless(rules))
                .addProcessor(
                        name,
                        (Object key, Object value, Collector<Object, Object> out) -> out.collect(key, value),
                        "In",
                        "Rules")
                .broadcast("Rules", name)
                .setSink("Out", rig.sink(output));
    }

    /** Numbers the records from 1, and passes them through one more stage, which fails while it is broken. */
    private Topology counting() {
        Shared<AtomicBoolean> fails = rig.share(broken);
        return new Topology()
                .setSource("In", rig.endless(input))
                .addProcessor(
                        "Key", (Object key, Object value, Collector<Object, Object> out) -> out.collect("k", value))
                .addProcessor("Count", new Count())
                .byKey("Key", "Count")
                .addProcessor(
                        "Later",
                        (Object key, Object value, Collector<Object, Object> out) -> {
                            if (fails.get().get()) {
                                throw new IllegalStateException("broken");
                            }
                            out.collect(key, value);
                        },
                        "Count",
                        1)
                .setSink("Out", rig.sink(output));
    }

    private void runUntilCommitted(Topology topology, int records) {
        Job job = rig.start(topology);
        Rig.await().until(() -> input.committed() == records);
        job.stop();
    }

    private void assertRefused(Topology topology, String why) {
        assertThatThrownBy(() -> rig.start(topology))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(why);
    }

    private Path find(String name) throws IOException {
        try (Stream<Path> files = Files.walk(rig.folder())) {
            return files.filter(file -> file.getFileName().toString().matches(name))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static final class Count implements Processor<Object, Object, Object, Integer> {
        private static final long serialVersionUID = 1L;

        private transient State.ListState<Object> seen;

        @Override
        public void init(ProcessorContext context) {
            seen = context.state().list("seen");
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Integer> out) {
            seen.add(value);
            out.collect(key, seen.get().size());
        }
    }
}
