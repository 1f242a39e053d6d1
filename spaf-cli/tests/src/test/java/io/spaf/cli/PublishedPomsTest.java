package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The poms that reach an application's build, as the archive carries them. */
@Tag("clusters")
class PublishedPomsTest {
    private static final String BOM = "spaf-bom";
    private static final Path REPOSITORY = Terminal.LIB.resolve("repository/io/spaf");
    private static final String VERSION = System.getProperty("spaf.version");

    static List<String> published() throws IOException {
        try (Stream<Path> modules = Files.list(Terminal.ROOT)) {
            return modules.filter(module -> Files.exists(module.resolve("target/published-pom.xml")))
                    .map(module -> module.getFileName().toString())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("published")
    void aPomStandsAloneAndNeedsOnlyPublishedModules(String module) throws IOException {
        assertThat(pom(module))
                .contains("<description>", "<licenses>")
                .doesNotContain("<parent>", "<repositories>", "<profiles>", "<build>", "<scope>test", "${");
        assertThat(published()).containsAll(modulesIn(module));
    }

    @Test
    void theBomListsEveryPublishedModule() throws IOException {
        assertThat(modulesIn(BOM)).containsExactlyInAnyOrderElementsOf(published());
    }

    private static List<String> modulesIn(String module) throws IOException {
        return Pattern.compile("<artifactId>(spaf-.*?)<")
                .matcher(pom(module))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String pom(String module) throws IOException {
        return Files.readString(REPOSITORY.resolve(Path.of(module, VERSION, module + "-" + VERSION + ".pom")));
    }
}
