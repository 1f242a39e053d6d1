package io.spaf.spark;

import io.spaf.runtime.plan.Exchange;
import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;

/**
 * Lays the instances of a plan out in waves. The sources are the first wave, and any other stage comes one wave after
 * its last sender. So every graph is one chain of shuffles to Spark, in which nothing is computed twice.
 *
 * @param slots one for each instance, wave by wave; an instance's address is its index here
 * @param firstReceivers the address of each exchange's receiver 0, by exchange id
 */
record Layout(List<Slot> slots, List<Wave> waves, Map<Integer, Integer> firstReceivers) implements Serializable {
    /** The address of no instance. What is sent there passes through every wave. */
    static final int DRIVER = -1;

    static Layout of(Plan plan) {
        List<Slot> slots = new ArrayList<>();
        List<Wave> waves = new ArrayList<>();
        Map<Integer, Integer> firstReceivers = new HashMap<>();
        for (List<Stage> stages : byDepth(plan)) {
            int first = slots.size();
            for (Stage stage : stages) {
                stage.inputs().forEach(input -> firstReceivers.put(input.id(), slots.size()));
                IntStream.range(0, stage.parallelism()).forEach(instance -> slots.add(new Slot(stage, instance)));
            }
            String name = stages.stream().map(Stage::name).collect(Collectors.joining("; "));
            waves.add(new Wave(name, first, slots.size() - first));
        }
        return new Layout(slots, waves, firstReceivers);
    }

    int addressOf(Exchange exchange, int receiver) {
        return Objects.requireNonNull(firstReceivers.get(exchange.id())) + receiver;
    }

    /** The ids of the stages in a wave. */
    Set<Integer> stagesOf(Wave wave) {
        return wave.addresses().stream()
                .map(address -> slots.get(address).stage().id())
                .collect(Collectors.toSet());
    }

    /** The most instances that can run at one time. */
    int width() {
        return waves.stream().mapToInt(Wave::size).max().orElse(1);
    }

    private static List<List<Stage>> byDepth(Plan plan) {
        int[] depths = new int[plan.stages().size()];
        List<List<Stage>> levels = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            int depth = stage.inputs().stream()
                    .mapToInt(input -> depths[input.fromStage()] + 1)
                    .max()
                    .orElse(0);
            depths[stage.id()] = depth;
            if (depth == levels.size()) {
                levels.add(new ArrayList<>());
            }
            levels.get(depth).add(stage);
        }
        return levels;
    }

    /** One instance of a stage. */
    record Slot(Stage stage, int instance) implements Serializable {}

    /** The instances that are the partitions of one Spark stage. */
    record Wave(String name, int first, int size) implements Serializable {
        List<Integer> addresses() {
            return IntStream.range(first, first + size).boxed().toList();
        }

        Partitioner partitioner() {
            return new ByAddress(first, size);
        }
    }

    /** What is addressed to a later wave always takes the same partition through this one, and so stays in order. */
    private static final class ByAddress extends Partitioner {
        private static final long serialVersionUID = 1L;

        private final int first;
        private final int size;

        ByAddress(int first, int size) {
            this.first = first;
            this.size = size;
        }

        @Override
        public int numPartitions() {
            return size;
        }

        @Override
        public int getPartition(Object address) {
            return Math.floorMod((Integer) address - first, size);
        }
    }
}
