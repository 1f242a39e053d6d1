package io.spaf.testing;

import static io.spaf.testing.TestConnectors.boundedSource;
import static io.spaf.testing.TestConnectors.sink;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Topology;
import io.spaf.conformance.provider.WindowTrial;
import io.spaf.spi.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomWindowsTest {
    @Property(tries = 200, seed = "4", shrinking = ShrinkingMode.OFF)
    void resultsEqualTheNaiveOnesWhateverTheInterleavingParallelismAndRestarts(@ForAll long seed) {
        WindowTrial trial = new WindowTrial(seed);
        Topology topology = trial.topology(boundedSource(), name -> sink());
        Random random = new Random(~seed);
        Map<String, List<Message<?, ?>>> outputs = new TreeMap<>();
        // A partition without records would hold event time back to the end.
        int partitions = trial.splits().size();

        TestDriver driver = new TestDriver(topology, 1 + random.nextInt(3), partitions);
        interleave(trial, driver.input("In"), random);
        while (driver.step()) {
            if (random.nextInt(60) == 0) {
                Snapshot snapshot = driver.snapshot();
                if (random.nextInt(3) == 0) {
                    collect(driver, trial, outputs);
                    driver = new TestDriver(topology, 1 + random.nextInt(3), partitions);
                    driver.restore(snapshot);
                }
            }
        }
        driver.endInput();
        collect(driver, trial, outputs);

        Map<String, List<String>> spelt = new TreeMap<>();
        outputs.forEach((sink, messages) -> spelt.put(sink, WindowTrial.spell(messages)));
        assertThat(spelt).isEqualTo(trial.expected());
    }

    private static void interleave(WindowTrial trial, Input<Integer, Long> in, Random random) {
        List<Iterator<Message<Integer, Long>>> splits = new ArrayList<>();
        List<Integer> turns = new ArrayList<>();
        for (List<Message<Integer, Long>> split : trial.splits().values()) {
            turns.addAll(Collections.nCopies(split.size(), splits.size()));
            splits.add(split.iterator());
        }
        if (random.nextInt(5) > 0) {
            Collections.shuffle(turns, random);
        }
        for (int turn : turns) {
            Message<Integer, Long> next = splits.get(turn).next();
            in.partition(turn).at(Instant.ofEpochMilli(next.timestamp())).push(next.key(), next.value());
        }
    }

    /** Closes the driver first, so that reading its output processes none of the records that wait. */
    private static void collect(TestDriver driver, WindowTrial trial, Map<String, List<Message<?, ?>>> outputs) {
        driver.close();
        for (String sink : trial.expected().keySet()) {
            outputs.computeIfAbsent(sink, unused -> new ArrayList<>()).addAll(driver.messages(sink));
        }
    }
}
