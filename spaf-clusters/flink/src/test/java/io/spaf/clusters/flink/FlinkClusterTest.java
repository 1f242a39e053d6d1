package io.spaf.clusters.flink;

import static io.spaf.conformance.connector.Connectors.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.ClusterJob;
import io.spaf.clusters.ClusterSuite;
import io.spaf.conformance.broker.KafkaBroker;
import io.spaf.conformance.broker.KafkaChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlinkClusterTest extends ClusterSuite<FlinkCluster> {
    private static final String SECRET = "hunter2-of-the-job";
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @Override
    protected FlinkCluster start(Path folder) throws IOException {
        return new FlinkCluster(folder);
    }

    @Override
    protected boolean exact() {
        return true;
    }

    /** One job serves for all of this, as each submission takes seconds. */
    @Test
    void aDetachedJobRunsAloneKeepsItsSecretAndIsExactlyOnceThroughAKillAndAnUpgrade() throws Exception {
        try (KafkaBroker kafka = KafkaBroker.start(Map.of(
                "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "listener.name.client.plain.sasl.jaas.config", PLAIN + "user_job=\"" + SECRET + "\";"))) {
            KafkaChannel in = kafka.channel("in");
            KafkaChannel out = kafka.channel("out");
            Config config = ConfigFactory.parseString(
                            "context.guarantee = exactly-once, sink.properties.compression.type = lz4")
                    .withFallback(withLogin(in.source()).atKey("source"))
                    .withFallback(withLogin(out.sink()).atKey("sink"));
            in.send(numbered(0, 1000));

            try (SubmittedJob job = detach(Seen.class, config)) {
                job.await("the first lines", () -> out.received().size() >= 1000);
                job.await("the counts in Flink's metrics", () -> sumOfMetric(job, "Seen.records_in") == 1000);
                assertRefused(detach(Seen.class, config), "still running");

                in.send(numbered(1000, 30_000));
                job.await("a write", () -> sumOfMetric(job, "Out.records_in") > 1000);
                cluster().killWorker();
                in.send(numbered(0, 31_000));
                job.await("the lines after the kill", () -> out.received().size() >= 31_000);

                assertThat(pagesOf(job) + cluster().logs() + job.output())
                        .contains("sasl.jaas.config = [hidden]", "exceptionHistory")
                        .doesNotContain(SECRET);
            }

            in.send(numbered(30_000, 32_000));
            try (SubmittedJob job = detach(
                    Seen.Upgraded.class,
                    ConfigFactory.parseString("sink.properties.compression.type = snappy")
                            .withFallback(config))) {
                job.await("the lines after the upgrade", () -> out.received().size() >= 32_000);
            }
            List<String> expected = new ArrayList<>(numbered(0, 31_000));
            numbered(31_000, 32_000).forEach(line -> expected.add(line + "!"));
            assertThat(out.received().stream().sorted().toList()).isEqualTo(expected);
        }
    }

    @Test
    void aDetachedJobThatHasFinishedIsNotResumed() throws IOException {
        Config config = paced("application { millis = 0, stop-after = 0 }, source.count = 1000");
        try (SubmittedJob job = detach(Paced.class, config)) {
            job.awaitEnd();
            assertThat(job.succeeded()).as(job.output()).isTrue();
        }

        assertRefused(detach(Paced.class, config), "existing");
        assertThat(written()).hasSize(1000);
    }

    @Test
    void theHandleCountsAndStopsAJobWithFewRecordsToWaitFor() throws IOException {
        Config slow = paced("application { millis = 50, stop-after = 20 }, source.count = 50000");
        try (ClusterJob job = submit(Paced.class, slow)) {
            job.awaitEnd();
            assertThat(job.output())
                    .contains(
                            "the next start resumes it", "Written: " + written().size());
        }
        assertThat(written()).hasSizeBetween(20, 1000);

        Config quick = paced("application { millis = 0, stop-after = 1000000 }, source.count = 50000");
        try (ClusterJob job = submit(Paced.class, quick)) {
            job.awaitEnd();
            assertThat(job.output()).contains("Resuming", "has finished");
        }
        assertThat(written()).hasSize(50_000).doesNotHaveDuplicates();
    }

    private SubmittedJob detach(Class<?> main, Config settings) throws IOException {
        return cluster().run(configFile(settings), "-d", "-c", main.getName(), jar().toString());
    }

    private Config paced(String settings) {
        return ConfigFactory.parseString(settings)
                .withFallback(ConfigFactory.parseMap(Map.of(
                        "source.type",
                        "sequence",
                        "sink",
                        Map.of(
                                "type",
                                "file",
                                "format",
                                "jsonl",
                                "path",
                                folder().resolve("out").toString()))));
    }

    private List<String> written() throws IOException {
        List<String> lines = new ArrayList<>();
        try (var files = Files.newDirectoryStream(folder().resolve("out"), "[!.]*")) {
            for (Path file : files) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private long sumOfMetric(SubmittedJob job, String name) throws IOException, InterruptedException {
        long sum = 0;
        Pattern metric = Pattern.compile("\"id\":\"([^\"]*\\.spaf\\.node\\." + name + ")\"");
        for (String vertex : job.id().isPresent() ? verticesOf(job) : List.<String>of()) {
            for (var found :
                    metric.matcher(cluster().get(vertex + "/metrics")).results().toList()) {
                String answer = cluster().get(vertex + "/metrics?get=" + found.group(1));
                sum += ConfigFactory.parseString("all = " + answer).getConfigList("all").stream()
                        .mapToLong(each -> each.getLong("value"))
                        .sum();
            }
        }
        return sum;
    }

    private List<String> verticesOf(SubmittedJob job) throws IOException, InterruptedException {
        return cluster().json(job.page()).getConfigList("vertices").stream()
                .map(vertex -> job.page() + "/vertices/" + vertex.getString("id"))
                .toList();
    }

    /** What the web UI has to show of a job and its cluster. */
    private String pagesOf(SubmittedJob job) throws IOException, InterruptedException {
        List<String> paths = new ArrayList<>(
                List.of("/jobs/overview", "/jobmanager/config", "/jobmanager/environment", "/jobmanager/thread-dump"));
        Stream.of(
                        "",
                        "/config",
                        "/plan",
                        "/exceptions",
                        "/checkpoints",
                        "/checkpoints/config",
                        "/accumulators",
                        "/jobmanager/config",
                        "/jobmanager/environment")
                .forEach(page -> paths.add(job.page() + page));
        for (String vertex : verticesOf(job)) {
            Stream.of("", "/accumulators", "/subtasks/accumulators", "/metrics")
                    .forEach(page -> paths.add(vertex + page));
        }
        for (Config worker : cluster().json("/taskmanagers").getConfigList("taskmanagers")) {
            paths.add("/taskmanagers/" + worker.getString("id") + "/thread-dump");
        }
        StringBuilder pages = new StringBuilder();
        for (String path : paths) {
            String page = cluster().get(path);
            assertThat(page).as(path).doesNotStartWith("{\"errors\"");
            pages.append(page);
        }
        return pages.toString();
    }

    private static void assertRefused(SubmittedJob job, String reason) {
        try (job) {
            job.await("the client's end", () -> !job.client().process().isAlive());
            assertThat(job.id()).isEmpty();
            assertThat(job.output()).contains(reason);
        }
    }

    private static Config withLogin(Config block) {
        return ConfigFactory.parseString("""
                properties {
                  security.protocol = SASL_PLAINTEXT
                  sasl.mechanism = PLAIN
                  sasl.jaas.config = "%s username='job' password='%s';"
                }
                """.formatted(PLAIN, SECRET)).withFallback(block);
    }
}
