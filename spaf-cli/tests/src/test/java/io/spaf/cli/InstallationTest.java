package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The two ways to get SPAF, each into a path with a space. */
@Tag("clusters")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class InstallationTest extends InTerminal {
    private static final String NAME = "spaf-" + System.getProperty("spaf.version");

    @BeforeEach
    void forgetThisBuild() {
        terminal.environment.put("SPAF_LIB", "");
    }

    @Test
    void theArchiveRunsTheDemoOnEachEngineReadOnlyAndWithoutMaven() throws Exception {
        run("tar", "xzf", Terminal.ROOT.resolve("target/" + NAME + ".tar.gz").toString());
        run("chmod", "-R", "a-w", NAME);
        // Nothing is read-only to root, so the test also looks for changes.
        String before = run("ls", "-lRA", NAME);
        terminal.environment.put("PATH", programsOtherThanMaven().toString());

        for (Engine engine : Engine.values()) {
            assertRunsTheDemo(NAME, engine);
        }

        assertThat(run("ls", "-lRA", NAME)).isEqualTo(before);
    }

    /** The repository is made here from the files as they are, so that the test needs no commit and no history. */
    @Test
    void aCloneRunsTheDemoAndBuildsTheSameJarsAsThisCheckout() throws Exception {
        Path origin = terminal.folder.resolve("origin.git");
        String files = "--work-tree=" + Terminal.ROOT;
        run("git", "init", "--bare", origin.toString());
        run("git", "--git-dir=" + origin, files, "add", "--all");
        run("git", "--git-dir=" + origin, files, "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "All");
        run("git", "clone", origin.toUri().toString(), "a clone");

        assertRunsTheDemo("a clone", Engine.DEFAULT);

        Path lib = terminal.folder.resolve("a clone/target/lib");
        try (Stream<Path> built = Files.walk(lib)) {
            assertThat(built.filter(file -> file.getFileName().toString().matches("spaf-.*\\.jar")))
                    .isNotEmpty()
                    .allSatisfy(jar -> assertThat(Files.mismatch(jar, Terminal.LIB.resolve(lib.relativize(jar))))
                            .as("the first byte of %s that differs", jar.getFileName())
                            .isNegative());
        }
    }

    private void assertRunsTheDemo(String home, Engine engine) throws Exception {
        String spaf = terminal.folder.resolve(home).resolve("bin/spaf").toString();

        assertThat(run(spaf, "demo", "--engine", engine.toString(), "--out", "on " + engine))
                .contains("ada at (", "a stranger at (");
        assertThat(terminal.folder.resolve("on " + engine).resolve("photos")).isDirectoryContaining("glob:**.jpg");
    }

    private Path programsOtherThanMaven() throws IOException {
        Path links = Files.createDirectory(terminal.folder.resolve("programs"));
        List<File> programs = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.ofNullable(new File(folder).listFiles()))
                .flatMap(Arrays::stream)
                .filter(program -> !program.getName().startsWith("mvn"))
                .toList();
        for (File program : programs) {
            Path link = links.resolve(program.getName());
            if (Files.notExists(link, LinkOption.NOFOLLOW_LINKS)) {
                Files.createSymbolicLink(link, program.toPath());
            }
        }
        return links;
    }

    private String run(String program, String... arguments) throws Exception {
        Result result = terminal.start(Path.of(program), arguments).finish();
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }
}
