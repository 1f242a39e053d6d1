package io.spaf.benchmarks.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import io.spaf.api.SpafException;
import io.spaf.benchmarks.work.Progress;
import io.spaf.benchmarks.work.Reading;
import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import io.spaf.runtime.job.StoredFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The process of one {@link Trial}. All get the same heap and collector, and none a class archive. */
final class TrialJvm implements AutoCloseable {
    static final String HEAP = "2g";

    private static final Path LIBS = Path.of(System.getProperty("spaf.lib"));
    private static final int LOG_TAIL = 4_000;

    private final String name;
    private final Path state;
    private final Path folder;
    private final Process process;

    /** @param lines how many the trial is to wait for in its digests */
    TrialJvm(Contender contender, Task task, long lines) throws IOException {
        name = contender.name() + ", " + task.workload();
        state = Path.of(task.folder());
        folder = state.resolveSibling("jvm");
        Files.createDirectories(folder);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Stream.concat(Stream.of("common"), contender.libs().stream())
                .map(lib -> LIBS.resolve(lib).resolve("jvm.options"))
                .filter(Files::exists)
                .forEach(options -> command.add("@" + options));
        command.addAll(List.of(
                "-Xmx" + HEAP,
                "-XX:+UseG1GC",
                "-Djava.io.tmpdir=" + folder,
                "-D" + Progress.STRIDE + "=" + task.workload().stride(),
                "-D" + Trial.LINES + "=" + lines));
        command.addAll(contender.options());
        Stream.of(System.getenv().getOrDefault("SPAF_BENCH_OPTIONS", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.add("-cp");
        command.add(contender.libs().stream()
                .map(lib -> LIBS.resolve(lib) + File.separator + "*")
                .collect(joining(File.pathSeparator)));
        command.add(contender.main());
        command.addAll(task.arguments());
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("readings").toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
    }

    /** Waits that long at most, and throws if the trial has failed. */
    boolean endsWithin(Duration limit) throws IOException, InterruptedException {
        if (!process.waitFor(limit.toMillis(), MILLISECONDS)) {
            return false;
        }
        if (process.exitValue() != 0) {
            throw failure("has failed");
        }
        return true;
    }

    Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** Says that the output is whole, if the trial has not seen that itself, and returns its two readings. */
    List<Reading> finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!endsWithin(Duration.ofMinutes(1))) {
            throw failure("does not end");
        }
        return Files.readAllLines(folder.resolve("readings")).stream()
                .filter(line -> line.matches("[-\\d ]+"))
                .map(Reading::parse)
                .toList();
    }

    SpafException failure(String what) throws IOException {
        String log = new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
        return new SpafException(name + ", " + what + ".\n" + log.substring(Math.max(0, log.length() - LOG_TAIL)));
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        StoredFiles.deleteTree(folder);
        StoredFiles.deleteTree(state);
    }
}
