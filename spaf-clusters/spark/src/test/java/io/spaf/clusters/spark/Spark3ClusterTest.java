package io.spaf.clusters.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.ClusterJob;
import io.spaf.clusters.ClusterSuite;
import io.spaf.clusters.CountTrial;
import io.spaf.clusters.applications.WindowedCount;
import io.spaf.conformance.broker.Ports;
import io.spaf.conformance.provider.Brokers;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** A submission takes long to start, so each case here follows one application through several events. */
class Spark3ClusterTest extends ClusterSuite<SparkCluster> {
    private static final String SECRET = "hunter2";

    @Override
    protected SparkCluster start(Path folder) throws IOException {
        return new SparkCluster(SparkHome.THREE, folder);
    }

    @Override
    protected boolean exact() {
        return true;
    }

    @Test
    void aJobShowsItsCountsButNoSecretRefusesATwinStopsCleanlyAndResumesFromARecompiledJar() throws IOException {
        CountTrial trial = new CountTrial(Brokers.kafka(), folder());
        int port = Ports.free();
        String webUi = "http://" + Ports.LOOPBACK + ":" + port;
        // The jar leaves this codec to Spark, whose copy is older than the one that Kafka's client names.
        Config config = withSecrets(trial.config())
                .withFallback(ConfigFactory.parseString("sink.properties.compression.type = zstd"))
                .withFallback(ConfigFactory.parseMap(
                        Map.of("context.spark.web-ui-port", port, "context.checkpoint.interval", "1h")));
        trial.sendUpTo(2_500);

        ClusterJob first = cluster()
                .submit(
                        jar(),
                        ReportedCount.class.getName(),
                        configFile(config),
                        "-Dsink.properties.basic.auth=" + SECRET);
        try (first) {
            trial.assertCounts(first, true);
            first.await(
                    "Spark's metrics show the count",
                    () -> SparkCluster.fetch(webUi + "/metrics/json/")
                            .contains(".driver.spaf.Numbers.records.out\":{\"value\":2500}"));
            assertThat(pages(webUi)).noneMatch(page -> page.contains(SECRET));

            try (ClusterJob twin = submit(ReportedCount.class, config)) {
                twin.awaitEnd();
                assertThat(twin.succeeded()).isFalse();
                assertThat(twin.output()).contains("in use by a job that is still running");
            }
        }
        assertThat(first.succeeded()).as(first.output()).isTrue();
        assertThat(first.output()).contains("Numbers emitted 2500.");

        trial.sendUpTo(5_500);
        ClusterJob second = cluster().submit(recompiled(), ReportedCount.class.getName(), configFile(trial.config()));
        try (second) {
            trial.assertCounts(second, true);
            trial.awaitCommit(second);
        }
        assertThat(second.output()).contains("Resuming", "Added emitted 3000.");
        assertThat(logs()).isNotEmpty().noneMatch(log -> contentOf(log.toFile()).contains(SECRET));
    }

    /** There are more instances than cores, and the executor that replaces the killed one must get its share. */
    @Test
    void inClusterDeployModeAKilledExecutorAndThenAKilledDriverLoseNothing() throws IOException {
        CountTrial trial = new CountTrial(Brokers.kafka(), folder());
        try (ClusterJob job = cluster()
                .submit(
                        jar(),
                        WindowedCount.class.getName(),
                        configFile(ConfigFactory.parseString("context.parallelism = 4")
                                .withFallback(trial.configHoldingAt(20_000))),
                        "",
                        "--deploy-mode=cluster",
                        "--supervise",
                        "--conf=spark.standalone.submit.waitAppCompletion=true")) {
            try {
                trial.feedUntilBothWorkersRead(job, 20_000);
                trial.sendUpTo(25_500);
                trial.killHolder(job);
                trial.assertCounts(job, true);
                trial.feedUntilBothWorkersRead(job, 100_000);

                driver().destroyForcibly();
                trial.sendUpTo(110_500);
                trial.assertCounts(job, true);
            } finally {
                for (Config driver : cluster().state().getConfigList("activedrivers")) {
                    cluster().kill(driver.getString("id"));
                }
            }
            job.awaitEnd();
        }
    }

    private static ProcessHandle driver() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().commandLine().orElse("").contains("spark.submit.deployMode=cluster"))
                .findAny()
                .orElseThrow();
    }

    /** Kafka's clients take these and, with no TLS or SASL, do not use them. */
    private static Config withSecrets(Config config) {
        return ConfigFactory.parseString("""
                        source.properties {
                          sasl.jaas.config = "example.LoginModule required username=ada password=SECRET;"
                          ssl.key.password = SECRET
                          security.protocol = PLAINTEXT
                        }
                        sink.properties { ssl.keystore.key = SECRET, security.protocol = PLAINTEXT }
                        context.spark.properties {
                          spark.hadoop.fs.azure.account.key.store = SECRET
                          spark.orders.url = "amqp://ada:SECRET@localhost"
                          spark.kafka.sasl.jaas.config = SECRET
                          spark.executorEnv.BROKER_PASSWORD = SECRET
                          spark.executor.extraJavaOptions = "-Dbroker.password=SECRET"
                        }
                        """.replace("SECRET", SECRET)).withFallback(config);
    }

    private List<String> pages(String webUi) throws IOException {
        String application =
                cluster().state().getConfigList("activeapps").get(0).getString("id");
        List<String> urls = new ArrayList<>();
        for (String tab : List.of("environment", "jobs", "stages", "storage", "streaming", "metrics/json")) {
            urls.add(webUi + "/" + tab + "/");
        }
        for (String resource : List.of("environment", "jobs", "stages", "allexecutors", "executors/driver/threads")) {
            urls.add(webUi + "/api/v1/applications/" + application + "/" + resource);
        }
        urls.add(cluster().webUis().get(0) + "/app/?appId=" + application);
        cluster().webUis().forEach(daemon -> urls.addAll(List.of(daemon, daemon + "/json/")));
        List<String> pages = new ArrayList<>();
        for (String url : urls) {
            pages.add(url + "\n" + SparkCluster.fetch(url));
        }
        assertThat(pages).anyMatch(page -> page.contains("spark.orders.url") && page.contains("properties.basic.auth"));
        return pages;
    }

    private List<Path> logs() throws IOException {
        try (Stream<Path> files =
                Stream.concat(Files.walk(folder()), Files.walk(cluster().folder()))) {
            return files.filter(file -> file.toString().matches(".*(\\.log|stdout|stderr)"))
                    .toList();
        }
    }

    /** A copy of the jar in which the count has one more step, which also changes the names of its lambdas. */
    private Path recompiled() throws IOException {
        String name = WindowedCount.class.getName().replace('.', '/');
        String source = Files.readString(Path.of("../applications/src/main/java", name + ".java"));
        Path changed = Files.writeString(
                folder().resolve("WindowedCount.java"),
                source.replace(
                        ".named(\"Hold\")", ".named(\"Hold\").mapValues(line -> line.strip()).named(\"Added\")"));
        Path classes = folder().resolve("classes");
        String[] arguments = {"-proc:none", "-cp", jar().toString(), "-d", classes.toString(), changed.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();

        Path copy = Files.copy(jar(), folder().resolve("recompiled.jar"));
        try (FileSystem contents = FileSystems.newFileSystem(copy);
                Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path entry = contents.getPath(classes.relativize(file).toString());
                Files.copy(file, entry, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return copy;
    }
}
