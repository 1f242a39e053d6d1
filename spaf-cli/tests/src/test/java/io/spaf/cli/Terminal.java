package io.spaf.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's shell, in a folder with a space in its name. {@code bin/spaf} uses the jars that this build has made. */
final class Terminal implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("spaf.root"));
    static final Path LIB = Path.of(System.getProperty("spaf.lib"));

    final Path folder;
    final Path temporary;
    final Map<String, String> environment = new HashMap<>();

    private final Path home;
    private final List<Process> processes = new ArrayList<>();

    Terminal(Path home) throws IOException {
        this.home = home;
        folder = Files.createDirectory(home.resolve("my work"));
        temporary = Files.createDirectory(home.resolve("tmp"));
        environment.put("SPAF_LIB", LIB.toString());
        environment.put("SPAF_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -Xmx512m");
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("TMPDIR", temporary.toString());
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Puts the sample application there. */
    Path writeShout(String name) throws IOException {
        try (InputStream source = Terminal.class.getResourceAsStream("/Shout.java")) {
            return write(name, new String(source.readAllBytes(), UTF_8));
        }
    }

    Command spaf(String... arguments) throws IOException {
        return start(ROOT.resolve("bin/spaf"), arguments);
    }

    Command start(Path program, String... arguments) throws IOException {
        Path out = home.resolve("out" + processes.size());
        Path err = home.resolve("err" + processes.size());
        ProcessBuilder builder = new ProcessBuilder(program.toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.command().addAll(List.of(arguments));
        // The JVM would announce these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        processes.add(process);
        return new Command(process, out, err);
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    record Command(Process process, Path out, Path err) {
        Command type(String text) throws IOException {
            process.getOutputStream().write(text.getBytes(UTF_8));
            process.getOutputStream().flush();
            return this;
        }

        void awaitOutput(String text) {
            await().atMost(Duration.ofMinutes(2))
                    .failFast(() -> !process.isAlive())
                    .until(() -> Files.readString(out).contains(text));
        }

        /** Sends SIGTERM, and leaves the input open. */
        Result terminate() throws Exception {
            process.toHandle().destroy();
            return result();
        }

        /** Ends the input. */
        Result finish() throws Exception {
            process.getOutputStream().close();
            return result();
        }

        private Result result() throws Exception {
            return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
        }
    }

    record Result(int status, String out, String err) {}
}
