package io.spaf.conformance.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigRenderOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A {@link Relay} in a JVM of its own, by default with this JVM's classpath and options. */
public final class RelayProcess implements AutoCloseable {
    private final Path folder;
    private final Process process;

    public RelayProcess(Rig rig, Config source, Config sink) throws IOException {
        this(rig, source, sink, ConfigFactory.empty());
    }

    RelayProcess(Rig rig, Config source, Config sink, Config gate) throws IOException {
        this(
                rig.folder(),
                gate.withFallback(ConfigFactory.parseString(
                                "application { watch-for = none, hang = false, windows = false }"))
                        .withFallback(source.atKey("source"))
                        .withFallback(sink.atKey("sink"))
                        .withFallback(rig.config()),
                ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(option -> option.matches("(?s)(-X|--add-|-D).*"))
                        .toList(),
                System.getProperty("java.class.path"),
                Relay.class);
    }

    /**
     * Starts another relay, on another classpath.
     *
     * @param parent gets a new folder, where the process runs and logs
     */
    public RelayProcess(Path parent, Config config, List<String> options, String classpath, Class<?> main)
            throws IOException {
        folder = Files.createTempDirectory(parent, "process");
        Files.writeString(folder.resolve("relay.conf"), config.root().render(ConfigRenderOptions.concise()));

        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of(
                "-Dconfig.file=relay.conf",
                "-Djava.io.tmpdir=" + folder,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                classpath,
                main.getName()));
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
    }

    /** Waits on a condition, and gives up at once if the process has exited. */
    public void await(Callable<Boolean> condition) {
        Rig.await().pollInterval(Duration.ofMillis(200)).until(() -> {
            checkAlive();
            return condition.call();
        });
    }

    /** Throws an {@link AssertionError} with the job's errors if the process has exited. */
    public void checkAlive() {
        if (!process.isAlive()) {
            throw new AssertionError("The job exited with " + process.exitValue() + ":\n" + errors());
        }
    }

    /** Returns the exit status. */
    public int awaitExit() {
        Rig.await().until(() -> !process.isAlive());
        return process.exitValue();
    }

    boolean announced() {
        return Files.exists(folder.resolve(Relay.ANNOUNCED));
    }

    /** Lets a hanging relay go on. */
    void release() throws IOException {
        Files.createFile(folder.resolve(Relay.RELEASED));
    }

    /** Sends SIGTERM, which SPAF treats as Ctrl-C. A process in the background would not get SIGINT. */
    public void signal() {
        process.toHandle().destroy();
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    OutputStream input() {
        return process.getOutputStream();
    }

    public List<String> output() {
        return read("out").lines().toList();
    }

    public String errors() {
        return read("err");
    }

    List<InetAddress> listeners() throws IOException {
        return Listeners.of(process.pid());
    }

    @Override
    public void close() {
        kill();
    }

    private String read(String file) {
        try {
            return new String(Files.readAllBytes(folder.resolve(file)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
