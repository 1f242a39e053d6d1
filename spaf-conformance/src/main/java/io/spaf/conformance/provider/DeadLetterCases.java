package io.spaf.conformance.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Collector;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.NodeMetrics;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With dead letters on, a bad record stops nothing and is not lost. */
interface DeadLetterCases extends Cases {
    int ORDERS = 30_000;

    /** Of each 300 orders one cannot be decoded, one fails a processor, one cannot be written, and one fails just once. */
    @Test
    @Capability("Dead letters and retries")
    default void outputAndDeadLettersAccountForEveryInputAndTheLettersCanBeFedBack() throws IOException {
        Path folder = rig().folder();
        Files.write(
                folder.resolve("orders.jsonl"),
                IntStream.range(0, ORDERS)
                        .mapToObj(id -> (id % 300 == 1 ? "{\"id\": %d" : "{\"id\": %d}").formatted(id))
                        .toList());
        rig().set(ConfigFactory.parseMap(Map.of(
                "context.on-error", "dead-letter",
                "context.retry.backoff", "1ms",
                "dead-letter", files(folder.resolve("dead")),
                "sources.orders", files(folder.resolve("orders.jsonl")),
                "sinks.ids", files(folder.resolve("ids")))));
        Shared<Set<Integer>> seen = rig().share(ConcurrentHashMap.newKeySet());

        Job job = rig().run(new Topology()
                .setSource("In", StreamProcessing.createSource(rig().config(), "orders", Void.class, Order.class))
                .addProcessor("Check", (Object key, Order order, Collector<Object, String> out) -> {
                    out.collect(key, order.id() + (order.id() % 300 == 3 ? "\n" : ""));
                    if (order.id() % 300 == 2
                            || (order.id() % 300 == 4 && seen.get().add(order.id()))) {
                        throw new IOException("no such customer");
                    }
                })
                .rebalance("In", "Check")
                .setSink("Out", StreamProcessing.createSink(rig().config(), "ids", Void.class, String.class)));

        assertThat(linesIn(folder.resolve("ids")).stream().map(Integer::valueOf).sorted())
                .isEqualTo(IntStream.range(0, ORDERS)
                        .filter(id -> id % 300 == 0 || id % 300 > 3)
                        .boxed()
                        .toList());
        assertThat(linesIn(folder.resolve("dead")))
                .hasSize(300)
                .filteredOn(letter -> letter.contains("\"value\":\"{\\\"id\\\": 301\""))
                .singleElement()
                .asString()
                .contains("\"node\":\"In\"", "\"step\":\"DECODING\"", "orders.jsonl", "302");
        Map<String, NodeMetrics> metrics = job.metrics();
        assertThat(Stream.of("In", "Check", "Out").map(metrics::get).map(NodeMetrics::deadLetters))
                .containsOnly(100L);
        assertThat(metrics.getOrDefault("Check", NodeMetrics.ZERO).errors()).isEqualTo(3 * 100 + 100);

        assertThat(fedBack(folder.resolve("dead")))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, ORDERS / 300)
                        .mapToObj(i -> new Order(300 * i + 2))
                        .toList());
    }

    @Test
    @Capability("Dead letters and retries")
    default void aDeadLetterThatCannotBeWrittenFailsTheJobAndCommitsNothing() {
        MemoryLog input = MemoryLog.of(MemoryLog.UNDECODABLE, "good");
        MemoryOutput letters = new MemoryOutput();
        letters.breakDown();
        rig().set("context.nodes.In.on-error = dead-letter");
        rig().set(ConfigFactory.parseMap(Map.of(
                "dead-letter",
                Map.of("type", "memory", "id", rig().share(letters).id()))));

        assertThatThrownBy(() -> rig().run(new Topology()
                        .setSource("In", rig().endless(input))
                        .setSink("Out", rig().sink(new MemoryOutput()))))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("dead letters of In", "the disk is full");
        assertThat(input.committed()).isZero();
    }

    private List<Object> fedBack(Path letters) {
        Config config = ConfigFactory.parseMap(
                Map.of("sources.again", Map.of("type", "dead-letters", "nodes", "Check", "from", files(letters))));
        MemoryOutput output = new MemoryOutput();
        rig().set("context.on-error = fail");
        rig().run(new Topology()
                .setSource("Again", StreamProcessing.createSource(config, "again", Void.class, Order.class))
                .setSink("Out", rig().sink(output)));
        return output.values();
    }

    private static Map<String, String> files(Path path) {
        return Map.of("type", "file", "path", path.toString());
    }

    private static List<String> linesIn(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (!Files.isHidden(file)) {
                    lines.addAll(Files.readAllLines(file));
                }
            }
        }
        return lines;
    }

    /** What the input's lines hold. */
    record Order(int id) {}
}
