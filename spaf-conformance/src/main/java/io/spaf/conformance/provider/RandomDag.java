package io.spaf.conformance.provider;

import io.spaf.api.Collector;
import io.spaf.api.Element;
import io.spaf.api.Headers;
import io.spaf.api.Topology;
import io.spaf.spi.Message;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds a random stateless graph to a topology, and works out with lists what each of its sinks should get. */
final class RandomDag {
    private static final int PROCESSORS = 5;

    private final Random random;
    private final Rig rig;
    private final Topology topology;
    private final Map<String, List<Element<Integer, Long>>> emitted = new LinkedHashMap<>();
    private final Set<String> childless = new LinkedHashSet<>();
    private final Map<String, MemoryOutput> outputs = new LinkedHashMap<>();
    private final Map<String, List<String>> expected = new LinkedHashMap<>();

    RandomDag(String prefix, Random random, Rig rig, Topology topology) {
        this.random = random;
        this.rig = rig;
        this.topology = topology;
        for (int i = random.nextInt(2); i >= 0; i--) {
            addSource(prefix + "-source-" + i);
        }
        for (int i = 0; i < PROCESSORS; i++) {
            addProcessor(prefix + "-step-" + i);
        }
        addSink(prefix + "-all", List.copyOf(childless));
        addSink(prefix + "-some", pickParents());
    }

    /** The sorted records of each sink. */
    Map<String, List<String>> expected() {
        return expected;
    }

    Map<String, List<String>> actual() {
        Map<String, List<String>> actual = new LinkedHashMap<>();
        outputs.forEach((sink, output) -> actual.put(
                sink,
                output.messages().stream()
                        .map(message -> message.key() + "=" + message.value())
                        .sorted()
                        .toList()));
        return actual;
    }

    private void addSource(String name) {
        MemoryLog log = new MemoryLog();
        List<Element<Integer, Long>> records = new ArrayList<>();
        int partitions = 1 + random.nextInt(3);
        for (int left = random.nextInt(700); left > 0; left--) {
            Element<Integer, Long> record = Element.of(random.nextInt(10), random.nextLong());
            records.add(record);
            log.append(
                    "p" + random.nextInt(partitions), new Message<>(record.key(), record.value(), left, Headers.NONE));
        }
        topology.addSource(name, rig.bounded(log));
        emitted.put(name, records);
        childless.add(name);
    }

    private void addProcessor(String name) {
        Step step = new Step(random.nextLong(), 2 + random.nextInt(2));
        List<String> parents = pickParents();
        int parallelism = rig.config().getInt("context.parallelism");
        if (parents.size() == 1 && random.nextBoolean()) {
            parallelism = 1 + random.nextInt(3);
            topology.addProcessor(name, step::process, parents.get(0), parallelism);
        } else {
            topology.addProcessor(name, step::process, parents.toArray(String[]::new));
        }
        List<Element<Integer, Long>> records = new ArrayList<>();
        for (String parent : parents) {
            int copies = route(parent, name) ? parallelism : 1;
            Collections.nCopies(copies, recordsOf(parent)).stream()
                    .flatMap(List::stream)
                    .forEach(in -> step.process(in.key(), in.value(), (k, v) -> records.add(Element.of(k, v))));
        }
        emitted.put(name, records);
        parents.forEach(childless::remove);
        childless.add(name);
    }

    /** Returns whether the edge has become a broadcast. */
    private boolean route(String parent, String child) {
        int choice = random.nextInt(6);
        if (choice == 0) {
            topology.broadcast(parent, child);
        } else if (choice == 1) {
            topology.rebalance(parent, child);
        }
        return choice == 0;
    }

    private void addSink(String name, List<String> parents) {
        MemoryOutput output = new MemoryOutput();
        topology.addSink(name, rig.sink(output), parents.toArray(String[]::new));
        outputs.put(name, output);
        expected.put(
                name,
                parents.stream()
                        .flatMap(parent -> recordsOf(parent).stream())
                        .map(record -> record.key() + "=" + record.value())
                        .sorted()
                        .toList());
    }

    private List<String> pickParents() {
        List<String> names = new ArrayList<>(emitted.keySet());
        Collections.shuffle(names, random);
        return List.copyOf(names.subList(0, Math.min(names.size(), random.nextInt(3) == 0 ? 2 : 1)));
    }

    private List<Element<Integer, Long>> recordsOf(String node) {
        return Objects.requireNonNull(emitted.get(node));
    }

    /** Emits fewer than {@code fanOut} records for each, all of which depend on the input. */
    private record Step(long salt, int fanOut) implements Serializable {
        void process(Integer key, Long value, Collector<Integer, Long> out) {
            long mixed = (value ^ salt) * 0x9E3779B97F4A7C15L + key;
            IntStream.range(0, Math.floorMod(mixed >> 20, fanOut))
                    .forEach(i -> out.collect(Math.floorMod(mixed + i, 10), mixed + i));
        }
    }
}
