package io.spaf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class NewTest extends InTerminal {
    private static final String VERSION = System.getProperty("spaf.version");
    private static final Path SHARED_REPOSITORY = Path.of(System.getProperty("localRepository"));
    private static final String CLICKS = """
            type Click
            source "Page views" <String, Click>
            processor Count by user <String, Long>
            processor Copy
            sink Counts
            sink Clicks
            Page views --> Count by user [by key] --> Counts
            Page views --> Copy [rebalance] --> Clicks
            """;

    @Test
    void aMistakeInTheTopologyGivesItsLineAndWritesNothing() throws Exception {
        terminal.write("clicks.topology", CLICKS.replace("--> Counts", "--> Cuonts"));

        assertRefused(
                terminal.spaf("new", "clicks", "--topology", "clicks.topology"),
                "clicks.topology, line 7",
                "Did you mean 'Counts'?");
        assertThat(terminal.folder.resolve("clicks")).doesNotExist();
    }

    @Test
    @Tag("clusters")
    void spafIsInstalledWhereMavensSettingsSayAndOnlyIfNeedBe() throws Exception {
        Path repository = terminal.temporary.resolve("my jars");
        terminal.environment.put("MAVEN_OPTS", "-Duser.home=" + terminal.temporary);
        Files.writeString(
                Files.createDirectory(terminal.temporary.resolve(".m2")).resolve("settings.xml"),
                "<settings><localRepository>" + repository + "</localRepository></settings>");
        Path api = repository.resolve("io/spaf/spaf-api/%s/spaf-api-%1$s.jar".formatted(VERSION));

        assertThat(succeed(terminal.spaf("new", ".")).out()).contains("Installed SPAF in " + repository);
        assertThat(succeed(terminal.spaf("install")).out()).contains("SPAF is already in");
        Files.writeString(api, "an older build");
        succeed(terminal.spaf("install"));

        assertThat(api)
                .hasSameBinaryContentAs(Terminal.LIB.resolve("repository").resolve(repository.relativize(api)));
        assertRefused(terminal.spaf("new", "."), "is not empty");
    }

    @Test
    @Tag("clusters")
    @Timeout(15 * 60)
    void aNewProjectBuildsPassesItsTestAndRunsOnEveryEngine(@TempDir Path repository) throws Exception {
        linkAllBut(SHARED_REPOSITORY, repository, "io");
        linkAllBut(SHARED_REPOSITORY.resolve("io"), Files.createDirectory(repository.resolve("io")), "spaf");
        terminal.environment.put("MAVEN_OPTS", "-Dmaven.repo.local=" + repository);
        terminal.environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        terminal.write("clicks.topology", CLICKS);
        succeed(terminal.spaf("new", "click count", "--engine", "storm", "--topology", "clicks.topology"));

        for (String engine : List.of("storm", "flink", "spark", "samza")) {
            String profile = engine.equals("storm") ? "-Dno.profile" : "-P" + engine;
            Result run = succeed(
                    terminal.start(Path.of("mvn"), "-B", "-q", "-f", "click count", profile, "package", "exec:exec"));

            assertPrintsTheSamples(run);
            assertThat(run.err().lines()).as(engine).hasSizeLessThan(15).noneMatch(line -> line.contains("SLF4J"));
            assertThat(built("surefire-reports/com.example.clickcount.MainTest.txt"))
                    .content()
                    .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
            if (!engine.equals("samza")) {
                assertHoldsOnlyWhatAClusterLacks(built("click-count-" + engine + ".jar"), engine);
            }
        }

        String archive = built("click-count-samza.tar.gz").toString();
        succeed(terminal.start(Path.of("tar"), "-xzf", archive));
        Files.move(terminal.folder.resolve("click count/samples"), terminal.folder.resolve("samples"));
        assertPrintsTheSamples(succeed(terminal.start(terminal.folder.resolve("bin/run-app.sh"))));
    }

    private Path built(String name) {
        return terminal.folder.resolve("click count/target").resolve(name);
    }

    private static Result succeed(Terminal.Command command) throws Exception {
        Result result = command.finish();
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result;
    }

    /** Debian's Maven prints colour codes even in batch mode. */
    private static void assertPrintsTheSamples(Result run) {
        assertThat(run.out().replace("\u001B[0m", "").lines())
                .as(run.err())
                .containsExactlyInAnyOrder("42", "{\"text\":\"hello\"}");
    }

    private static void assertHoldsOnlyWhatAClusterLacks(Path file, String engine) throws IOException {
        try (JarFile jar = new JarFile(file.toFile())) {
            assertThat(jar.stream().map(JarEntry::getName))
                    .contains("io/spaf/" + engine + "/", "application.conf")
                    .noneMatch(
                            name -> name.matches("(org/apache/(flink|spark|storm|samza)|scala|org/slf4j/simple)/.*"));
            assertThat(jar.getInputStream(jar.getEntry("META-INF/services/io.spaf.spi.ConnectorsProvider")))
                    .asString(UTF_8)
                    .contains("Console", "File", "Kafka", "Rabbit");
        }
        assertThat(Files.size(file)).isLessThan(40_000_000);
    }

    /** So the private repository has every jar that is on this machine already, and keeps SPAF's to itself. */
    private static void linkAllBut(Path shared, Path own, String name) throws IOException {
        try (Stream<Path> entries = Files.list(shared)) {
            for (Path entry : entries.filter(entry -> !entry.endsWith(name)).toList()) {
                Files.createSymbolicLink(own.resolve(entry.getFileName()), entry);
            }
        }
    }
}
