package io.spaf.clusters.samza;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.Application;
import io.spaf.api.ConfigurationException;
import io.spaf.api.StreamProcessing;
import io.spaf.clusters.ClusterSuite;
import io.spaf.clusters.CountTrial;
import io.spaf.clusters.applications.Copy;
import io.spaf.clusters.applications.Failing;
import io.spaf.clusters.applications.WindowedCount;
import io.spaf.conformance.broker.ChildProcess;
import io.spaf.conformance.provider.Brokers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class SamzaClusterTest extends ClusterSuite<SamzaCluster> {
    private static final Config AT_LEAST_ONCE = ConfigFactory.parseString("context.guarantee = at-least-once");
    private static final String SECRET = "hunter2";
    private static final int NUMBERS = 40_000;

    private Path zookeeperData;

    @Override
    protected SamzaCluster start(Path folder) throws IOException {
        zookeeperData = folder;
        try {
            return new SamzaCluster(folder);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    protected boolean exact() {
        return false;
    }

    /** The engine is in the jar. */
    @Override
    protected long maxJarBytes() {
        return 70_000_000;
    }

    /** Both processes must give the error, and the one that did not meet it must not take the work over. */
    @Test
    @Override
    protected void aProcessorsErrorReachesTheSubmitterAndNamesTheNode() throws IOException {
        Config config = ConfigFactory.parseString("source { type = sequence, count = 100 }, sink.type = discard");

        try (Peers job = cluster().submit(jar(), Failing.class.getName(), configFile(config))) {
            job.awaitEnd();

            assertThat(job.all()).allSatisfy(peer -> {
                assertThat(peer.process().exitValue()).isOne();
                assertThat(peer.output())
                        .containsPattern("Inspect.*13 is unlucky")
                        .doesNotContain("1 of 1");
            });
        }
        assertThat(ownTopics()).isEmpty();
    }

    /** No checkpoint falls due, so only the join and the stops commit. */
    @Test
    void aProcessJoinsAndAnotherLeavesWithNoRecordCountedTwice() throws IOException {
        CountTrial trial = new CountTrial(Brokers.kafka(), folder());
        Config config = ConfigFactory.parseString("context { checkpoint.interval = 1h, samza.min-processes = 1 }")
                .withFallback(trial.config())
                .withFallback(AT_LEAST_ONCE);

        try (Peers job = peers(WindowedCount.class, config)) {
            ChildProcess first = job.start();
            trial.sendUpTo(3_500);
            trial.assertCounts(job, true);

            ChildProcess second = job.start();
            trial.awaitCommit(job);
            job.await("the second process's share", () -> second.output().contains(" of 2"));
            trial.sendUpTo(6_500);
            trial.assertCounts(job, true);
            assertThat(trial.workersOf(5_000)).hasSize(2);

            first.stop();
            assertThat(first.output()).contains("has stopped");
            trial.awaitCommit(job);
            trial.sendUpTo(9_500);
            trial.assertCounts(job, true);

            second.stop();
            trial.awaitCommit(job);
        }
        assertThat(ownTopics())
                .as("only the changelog stays")
                .singleElement()
                .asString()
                .doesNotContain("exchange");
    }

    @Test
    void aProcessThatWasFrozenAndGivenUpDoesNoHarmAndJoinsAgain() throws IOException {
        CountTrial trial = new CountTrial(Brokers.kafka(), folder());
        Config config = trial.config().withFallback(AT_LEAST_ONCE);

        try (Peers job = cluster().submit(jar(), WindowedCount.class.getName(), configFile(config))) {
            trial.sendUpTo(3_500);
            trial.awaitCommit(job);
            ChildProcess frozen = job.all().get(0);
            signal("STOP", frozen);
            try {
                trial.sendUpTo(6_500);
                trial.awaitCommit(job);
            } finally {
                signal("CONT", frozen);
            }
            trial.sendUpTo(9_500);

            job.await("its return", () -> frozen.output().split(" of 2", -1).length > 2);
            trial.sendUpTo(12_500);
            trial.assertCounts(job, false);
            assertThat(trial.workersOf(11_000)).hasSize(2);
            assertThat(ownTopics())
                    .filteredOn(name -> name.contains("exchange"))
                    .hasSize(1);
        }
    }

    @Test
    void aBoundedJobWithoutStateOutlivesAKillFinishesAndLeavesNothingBehind() throws IOException {
        Path holder = folder().resolve("holder");
        Config config = copying(holder, "out");

        try (Peers job = peers(Copy.class, config, "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug")) {
            job.start();
            job.start();
            job.await("a held number", () -> Files.exists(holder) && Files.size(holder) > 0);
            assertStrangersAreRefused(config);
            long held = Long.parseLong(Files.readString(holder).strip());
            job.all().stream().filter(peer -> peer.process().pid() == held).forEach(ChildProcess::kill);
            job.awaitEnd();

            assertThat(job.succeeded()).isTrue();
            assertThat(job.output()).contains("has finished", "Using configuration", "sasl.jaas.config");
        }

        List<String[]> results = filesIn(folder().resolve("out")).stream()
                .filter(file -> file.getFileName().toString().startsWith("part"))
                .flatMap(file -> read(file).lines())
                .map(line -> line.split(" ", -1))
                .toList();
        assertThat(results.stream()
                        .map(words -> Long.valueOf(words[0]))
                        .distinct()
                        .sorted()
                        .toList())
                .isEqualTo(LongStream.range(0, NUMBERS).boxed().toList());
        assertThat(results).allMatch(words -> Integer.parseInt(words[1]) == Copy.keyLengthOf(Long.parseLong(words[0])));
        assertThat(ownTopics()).isEmpty();
        assertThat(cluster().topLevelNodes()).noneMatch(node -> node.contains(application()));
        assertThat(Stream.concat(filesIn(folder()).stream(), filesIn(zookeeperData).stream()))
                .filteredOn(file -> !file.endsWith("application.conf"))
                .noneMatch(file -> read(file).contains(SECRET));

        try (Peers next = cluster().submit(jar(), Copy.class.getName(), configFile(copying(holder, "again")))) {
            next.awaitEnd();
            assertThat(next.output()).contains("Starting '").doesNotContain("Resuming");
            assertThat(next.all()).allMatch(peer -> peer.output().contains("has finished"));
        }
        assertThat(filesIn(folder().resolve("again")).stream()
                        .filter(file -> file.getFileName().toString().startsWith("part"))
                        .flatMap(file -> read(file).lines()))
                .hasSize(NUMBERS);
    }

    private void assertStrangersAreRefused(Config running) throws IOException {
        Map.of(
                        "context.parallelism = 3",
                        "cannot join the running job, whose stages",
                        "context.local = true",
                        "is in use",
                        "context.checkpoint.dir = \"" + folder() + "/other\", sink.path = \"" + folder()
                                + "/elsewhere\"",
                        "running with another checkpoint folder")
                .forEach((change, refusal) -> assertThatThrownBy(() -> {
                            Config config = ConfigFactory.parseFile(
                                    configFile(ConfigFactory.parseString(change).withFallback(running))
                                            .toFile());
                            StreamProcessing.createContextFactory()
                                    .createContext(config)
                                    .start(new Application().withTopology(Copy.topology(config)));
                        })
                        .isInstanceOf(ConfigurationException.class)
                        .hasMessageContaining(refusal));
    }

    private Config copying(Path holder, String output) {
        return ConfigFactory.parseMap(Map.of(
                "application.hold-at",
                NUMBERS / 4 + 100,
                "application.holder-file",
                holder.toString(),
                "source",
                Map.of("type", "sequence", "count", NUMBERS),
                "sink",
                Map.of("type", "file", "path", folder().resolve(output).toString()),
                "context.samza.kafka.properties.security.protocol",
                "PLAINTEXT",
                "context.samza.kafka.properties.sasl.jaas.config",
                "Module required password=\"" + SECRET + "\";",
                "context.samza.properties.sensitive.reporter.password",
                SECRET));
    }

    private Peers peers(Class<?> main, Config settings, String... options) throws IOException {
        return cluster().fromJar(jar(), main.getName(), configFile(settings), List.of(options));
    }

    private String application() {
        return folder().getFileName().toString();
    }

    private List<String> ownTopics() {
        try (Admin admin = Brokers.kafka().admin()) {
            return admin.listTopics().names().toCompletionStage().toCompletableFuture().join().stream()
                    .filter(name -> name.startsWith("spaf-" + application()))
                    .toList();
        }
    }

    private static void signal(String name, ChildProcess process) throws IOException {
        Peers.run("sh", "-c", "kill -" + name + " " + process.process().pid());
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
