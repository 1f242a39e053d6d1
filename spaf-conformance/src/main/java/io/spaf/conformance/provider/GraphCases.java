package io.spaf.conformance.provider;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Collector;
import io.spaf.api.ExecutionHints;
import io.spaf.api.Job;
import io.spaf.api.NodeMetrics;
import io.spaf.api.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Chains, DAGs and parallel instances. */
interface GraphCases extends Cases {
    @Test
    @Capability("Chains and DAGs")
    default void aChainMapsFiltersAndExpandsInOrder() {
        MemoryOutput output = new MemoryOutput();

        Job job = rig().run(new Topology()
                .setSource("Lines", rig().bounded(MemoryLog.of("to be", "", "or not to be")))
                .addProcessor(
                        "Split",
                        (Object key, String line, Collector<Object, String> out) ->
                                Stream.of(line.split(" ")).forEach(word -> out.collect(key, word)))
                .addProcessor("Shout", (Object key, String word, Collector<Object, String> out) -> {
                    if (!word.isEmpty()) {
                        out.collect(key, word.toUpperCase(Locale.ROOT));
                    }
                })
                .setSink("Out", rig().sink(output)));

        assertThat(output.values()).containsExactly("TO", "BE", "OR", "NOT", "TO", "BE");
        assertThat(job.metrics())
                .containsEntry("Lines", NodeMetrics.of(3, 3))
                .containsEntry("Split", NodeMetrics.of(3, 7))
                .containsEntry("Shout", NodeMetrics.of(7, 6))
                .containsEntry("Out", NodeMetrics.of(6, 6));
    }

    @Test
    @Capability("Chains and DAGs")
    default void aDagWithTwoSourcesAndTwoSinksRunsEachProcessorOnceARecord() {
        MemoryOutput all = new MemoryOutput();
        MemoryOutput labelled = new MemoryOutput();
        Witness merge = new Witness(rig());

        rig().run(new Topology()
                .addSource("Left", rig().bounded(MemoryLog.of("a", "b")))
                .addSource("Right", rig().bounded(MemoryLog.of("c")))
                .addSource("Empty", rig().bounded(new MemoryLog()))
                .addProcessor("Merge", merge, "Left", "Right", "Empty")
                .addProcessor(
                        "Label",
                        new ContextProcessor((context, value) -> context.parent() + ">" + context.node() + ":" + value),
                        "Merge",
                        "Right")
                .addSink("All", rig().sink(all), "Merge")
                .addSink("Labelled", rig().sink(labelled), "Label"));

        assertThat(merge.seen()).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(all.values()).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(labelled.values())
                .containsExactlyInAnyOrder("Merge>Label:a", "Merge>Label:b", "Merge>Label:c", "Right>Label:c");
    }

    @Test
    @Capability("Chains and DAGs")
    default void oneBranchOfAForkNeverSeesAnothersMutation() {
        MemoryOutput output = new MemoryOutput();
        Topology topology = new Topology()
                .addSource("In", rig().bounded(MemoryLog.of("x")))
                .addProcessor("Twice", (Object key, String value, Collector<Object, List<String>> out) -> {
                    List<String> list = new ArrayList<>(List.of(value));
                    out.collect(key, list);
                    out.collect(key, list);
                });
        for (String branch : List.of("A", "B")) {
            topology.addProcessor(
                    branch,
                    (Object key, List<String> list, Collector<Object, String> out) -> {
                        list.add(branch);
                        out.collect(key, String.join("", list));
                    },
                    "Twice");
        }

        rig().run(topology.addSink("Out", rig().sink(output), "A", "B"));

        assertThat(output.values()).containsExactlyInAnyOrder("xA", "xA", "xB", "xB");
    }

    @Test
    @Capability("Parallelism, with one processor for each instance")
    default void eachInstanceHasItsOwnProcessorWithOneInitAndOneClose() {
        MemoryLog input = MemoryLog.ofNumbers(3000, 4);
        MemoryOutput output = new MemoryOutput();
        Witness byDefault = new Witness(rig());
        Witness byHint = new Hinted(rig());
        Witness byArgument = new Hinted(rig());

        rig().run(new Topology()
                .setSource("In", rig().bounded(input))
                .addProcessor("Default", byDefault)
                .addProcessor("Hint", byHint)
                .addProcessor("Argument", byArgument, "Hint", 1)
                .setSink("Out", rig().sink(output)));

        assertThat(byDefault.lives()).map(life -> life.place).containsExactlyInAnyOrder("0/2", "1/2");
        assertThat(byHint.lives()).map(life -> life.place).containsExactlyInAnyOrder("0/3", "1/3", "2/3");
        assertThat(byArgument.lives()).map(life -> life.place).containsExactly("0/1");
        assertThat(Stream.of(byDefault, byHint, byArgument).flatMap(witness -> witness.lives().stream()))
                .allMatch(life -> life.closes == 1, "closed once")
                .allMatch(life -> !life.values.isEmpty(), "given work");
        assertThat(output.values()).containsExactlyInAnyOrderElementsOf(numbers(0, 3000));
        assertThat(input.committed()).isEqualTo(3000);
        assertThat(input.openReaders).hasValue(0);
        assertThat(output.openWriters).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    @Capability("The same results as a plain evaluation")
    default void randomDagsGiveWhatAPlainEvaluationGives(long seed) {
        Random random = new Random(seed);
        Topology topology = new Topology();
        // An engine is slow to start, so one job holds several graphs side by side.
        List<RandomDag> dags = Stream.of("a", "b", "c")
                .map(prefix -> new RandomDag(prefix, random, rig(), topology))
                .toList();

        rig().run(topology);

        dags.forEach(dag -> assertThat(dag.actual()).as(topology.describe()).isEqualTo(dag.expected()));
    }

    /** Asks for three instances. */
    @ExecutionHints(parallelism = 3)
    final class Hinted extends Witness {
        private static final long serialVersionUID = 1L;

        Hinted(Rig rig) {
            super(rig);
        }
    }
}
