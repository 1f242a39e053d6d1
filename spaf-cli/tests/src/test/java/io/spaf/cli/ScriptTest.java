package io.spaf.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Command;
import io.spaf.cli.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the scripts do before Java starts. A few lines of shell stand in for Maven, and count the builds. */
class ScriptTest extends InTerminal {
    private static final String BUILDS = """
            echo "$*" >> builds
            for word; do case $word in -Dspaf.lib=*) mkdir -p "${word#*=}/one";; esac; done
            """;

    private Path buildLibs;

    @BeforeEach
    void writeCheckout() throws IOException {
        terminal.write("pom.xml", "");
        terminal.write("spaf-libs/one/pom.xml", "");
        terminal.write("spaf-api/src/main/A.java", "class A {}");
        buildLibs = Files.createDirectory(terminal.folder.resolve("bin")).resolve("build-libs");
        Files.copy(Terminal.ROOT.resolve("bin/build-libs"), buildLibs, COPY_ATTRIBUTES);
        terminal.environment.put("PATH", terminal.folder.resolve("tools") + ":" + System.getenv("PATH"));
    }

    @Test
    void buildsOnceAndAgainWhenASourceChangesOrGoes() throws Exception {
        maven("3.9.9", BUILDS);

        assertThat(build().err().lines()).singleElement().asString().startsWith("Building SPAF (one)");
        terminal.write("spaf-api/src/test/ATest.java", "class ATest {}");
        assertThat(build()).isEqualTo(new Result(0, "", ""));
        Path source = terminal.write("spaf-api/src/main/A.java", "class B {}");
        build();
        Files.delete(source);
        build();

        assertThat(Files.readAllLines(terminal.folder.resolve("builds"))).hasSize(3);
    }

    @Test
    void twoFirstUsesShareOneBuild() throws Exception {
        maven("3.9.9", "until grep -qs Waiting ../err*; do sleep 0.1; done\n" + BUILDS);

        Command first = terminal.start(buildLibs, "one");
        Command second = terminal.start(buildLibs, "one");

        assertThat(first.finish().status()).isZero();
        assertThat(second.finish().status()).isZero();
        assertThat(Files.readAllLines(terminal.folder.resolve("builds"))).hasSize(1);
    }

    @Test
    void aFailedBuildShowsItsLogAndLeavesNoJars() throws Exception {
        maven("3.9.9", BUILDS + "echo A.java is broken; exit 1");

        Result result = build();

        assertThat(result.err()).contains("A.java is broken", "The build failed");
        assertThat(result.status()).isEqualTo(1);
        assertThat(terminal.folder.resolve("target/lib")).isEmptyDirectory();
    }

    @Test
    void oldToolsAreRefused() throws Exception {
        maven("3.5.4", BUILDS);
        assertRefused(terminal.start(buildLibs, "one"), "Maven 3.5.4 is too old");

        script("jdk/bin/java", "echo 'openjdk full version \"11.0.2+9\"' >&2");
        terminal.environment.put("JAVA_HOME", terminal.folder.resolve("jdk").toString());
        assertRefused(terminal.spaf("--help"), "Java 11.0.2+9 is too old");
    }

    @Test
    void findsItsCheckoutThroughLinks() throws Exception {
        Files.copy(Terminal.ROOT.resolve("bin/spaf"), buildLibs.resolveSibling("spaf"), COPY_ATTRIBUTES);
        script("bin/build-libs", "exit 0");
        Files.createSymbolicLink(
                Files.createDirectory(terminal.folder.resolve("target")).resolve("lib"), Terminal.LIB);
        Path links = Files.createDirectories(terminal.folder.resolve("home/bin"));
        Files.createSymbolicLink(links.resolve("relative"), Path.of("../../bin/spaf"));
        Path link = Files.createSymbolicLink(links.resolve("spaf"), links.resolve("relative"));
        terminal.environment.put("SPAF_LIB", "");

        assertThat(terminal.start(link, "--version").finish().out()).matches("SPAF \\d.*\n");
    }

    private Result build() throws Exception {
        return terminal.start(buildLibs, "one").finish();
    }

    private void maven(String version, String build) throws IOException {
        script("tools/mvn", "case $* in *--version*) echo Apache Maven " + version + "; exit;; esac\n" + build);
    }

    private void script(String name, String body) throws IOException {
        Path file = terminal.write(name, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }
}
