package io.spaf.clusters;

import static io.spaf.clusters.applications.WindowedCount.WINDOW;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.applications.WindowedCount;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.broker.KafkaChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** Feeds a {@link WindowedCount} through Kafka, and checks what comes out, down to each number. */
public final class CountTrial {
    private final KafkaBroker kafka;
    private final KafkaChannel in;
    private final KafkaChannel out;
    private final Path holderFile;
    private int sent;

    public CountTrial(KafkaBroker kafka, Path folder) {
        this.kafka = kafka;
        in = kafka.channel("numbers", 4, Map.of());
        out = kafka.channel("counts");
        holderFile = folder.resolve(in.topic() + ".holder");
    }

    public Config config() {
        return configHoldingAt(-1);
    }

    /** The first worker that reads this number waits for {@link #killHolder}. */
    public Config configHoldingAt(int number) {
        return ConfigFactory.parseMap(Map.of(
                        "application.hold-at", number,
                        "application.holder-file", holderFile.toString(),
                        "source.group-id", in.topic()))
                .withFallback(in.source().atKey("source"))
                .withFallback(out.sink().atKey("sink"));
    }

    /** Sends the numbers from the last one sent up to this one, which is left out. */
    public void sendUpTo(int end) {
        in.send(IntStream.range(sent, end).mapToObj(String::valueOf).toList());
        sent = end;
    }

    /** Waits until a checkpoint covers all that was sent. */
    public void awaitCommit(ClusterJob job) {
        try (Admin admin = kafka.admin()) {
            job.await("the commit of " + sent + " numbers", () -> committed(admin) == sent);
        }
    }

    /**
     * Sends a window at a time, each to be committed, until the groups of one have numbers from two processes. A worker
     * may well start after the other. What is sent ends in the middle of a window, below the limit.
     */
    public void feedUntilBothWorkersRead(ClusterJob job, int limit) {
        List<String> groups;
        do {
            int start = sent - sent % WINDOW;
            int end = start + WINDOW + WINDOW / 2;
            assertThat(end).as("numbers sent, all read by one worker").isLessThan(limit);
            sendUpTo(end);
            awaitCommit(job);
            groups = WindowedCount.groupsOf(start);
        } while (!haveTwoWorkers(job, groups));
    }

    /** Waits until a worker holds its number, sends it SIGKILL, and returns the process id that it had. */
    public long killHolder(ClusterJob job) throws IOException {
        job.await(
                "a worker's holding its number",
                () -> Files.exists(holderFile) && Files.readString(holderFile).endsWith("\n"));
        long pid = Long.parseLong(Files.readString(holderFile).strip());
        Jvms.kill(pid);
        return pid;
    }

    /**
     * Waits for each window that has closed, and checks that no number is missing from it. End what is sent in the
     * middle of a window, so that every partition has passed the one before.
     *
     * @param exact whether it is also wrong to count a number twice. Writing a whole result twice never is
     */
    public void assertCounts(ClusterJob job, boolean exact) {
        Map<String, List<Integer>> expected = expected();
        job.await("a result for each window", () -> results().keySet().containsAll(expected.keySet()));
        Map<String, List<Result>> results = results();
        assertThat(results.keySet()).isEqualTo(expected.keySet());
        expected.forEach((group, numbers) -> {
            List<Result> found = results.getOrDefault(group, List.of());
            if (exact) {
                assertThat(found).as(group).allSatisfy(result -> {
                    assertThat(result.numbers()).isEqualTo(numbers);
                    assertThat(result.count()).isEqualTo(numbers.size());
                });
            } else {
                assertThat(found)
                        .as(group)
                        .anySatisfy(result -> assertThat(result.numbers()).containsAll(numbers));
            }
        });
    }

    private boolean haveTwoWorkers(ClusterJob job, List<String> groups) {
        job.await("the results for " + groups, () -> results().keySet().containsAll(groups));
        Map<String, List<Result>> results = results();
        return groups.stream()
                .allMatch(group -> results.getOrDefault(group, List.of()).stream()
                        .anyMatch(result -> result.workers().size() == 2));
    }

    /** The process ids of the workers that read the numbers of the window which holds this one. */
    public Set<Long> workersOf(int number) {
        return WindowedCount.groupsOf(number).stream()
                .flatMap(group -> results().getOrDefault(group, List.of()).stream())
                .flatMap(result -> result.workers().stream())
                .collect(Collectors.toSet());
    }

    /** The results so far, by group. */
    private Map<String, List<Result>> results() {
        return out.received().stream().map(Result::parse).collect(Collectors.groupingBy(Result::group));
    }

    private Map<String, List<Integer>> expected() {
        Map<String, List<Integer>> groups = new HashMap<>();
        for (int number = 0; number < sent - sent % WINDOW; number++) {
            for (String group : WindowedCount.groupsOf(number)) {
                groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(number);
            }
        }
        return groups;
    }

    private long committed(Admin admin) throws ExecutionException, InterruptedException {
        return admin.listConsumerGroupOffsets(in.topic()).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    /** @param workers the process ids of those that read the numbers */
    private record Result(String group, long count, List<Integer> numbers, Set<Long> workers) {
        static Result parse(String line) {
            List<String> words = List.of(line.split(" ", -1));
            List<String[]> members =
                    words.stream().skip(2).map(word -> word.split("@", -1)).toList();
            return new Result(
                    words.get(0),
                    Long.parseLong(words.get(1)),
                    members.stream()
                            .map(pair -> Integer.valueOf(pair[0]))
                            .sorted()
                            .toList(),
                    members.stream().map(pair -> Long.valueOf(pair[1])).collect(Collectors.toSet()));
        }
    }
}
