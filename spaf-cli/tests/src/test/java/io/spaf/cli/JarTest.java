package io.spaf.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.cli.Terminal.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JarTest extends InTerminal {
    private String classes;
    private String jar;

    @BeforeEach
    void compile() throws Exception {
        classes = terminal.folder.resolve("classes").toString();
        jar = terminal.folder.resolve("my app.jar").toString();
        String source = terminal.writeShout("Shout.java").toString();
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
        terminal.write("application.conf", consoleConfig("the folder"));
    }

    @Test
    void anUberJarRunsWithItsOwnConfigAndTheInstalledSpaf() throws Exception {
        terminal.write("classes/application.conf", consoleConfig("the jar"));
        terminal.write("classes/io/spaf/api/Topology.class", "a copy that must not be loaded");
        terminal.write("classes/META-INF/services/io.spaf.spi.StreamProcessingProvider", "io.spaf.flink.FlinkProvider");
        tool("jar", "--create", "--file", jar, "--main-class", "Shout", "-C", classes, ".");

        Result result = terminal.spaf("run", "my app.jar").type("one\n").finish();

        assertThat(result.out()).as(result.err()).isEqualTo("Hello from the jar\nONE\n");
        assertThat(result.status()).isZero();
    }

    @Test
    void aJarWithoutAMainClassNeedsTheOption() throws Exception {
        tool("jar", "--create", "--file", jar, "-C", classes, ".");

        assertRefused(terminal.spaf("run", jar), "has no Main-Class", "--main");
        assertRefused(terminal.spaf("run", "--main", "Whisper", jar), "no class Whisper");
        assertThat(terminal.spaf("describe", "--main", "Shout", jar).finish().err())
                .contains("Hello from the folder");
    }

    @Test
    void whatIsNoJarIsRefused() throws Exception {
        Files.writeString(Path.of(jar), "text");

        assertRefused(terminal.spaf("run", jar), "cannot be read as a jar");
        assertRefused(terminal.spaf("run", "application.conf"), "must be a .jar or a .java file");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
