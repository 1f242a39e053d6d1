package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.conformance.provider.RelayProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Starts a trial's job on an embedded engine, from the folder of jars that {@code bin/spaf} uses. */
enum Engine {
    FLINK,
    SPARK,
    STORM,
    SAMZA;

    static final int PARALLELISM = 2;

    private static final Path TARGET = Path.of("target").toAbsolutePath();
    private static final List<String> OPTIONS = List.of(
            "-Xmx1g",
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+UseSerialGC",
            "-XX:MarkSweepAlwaysCompactCount=1"); // Else a full collection may leave garbage, which would be weighed.

    /** A new folder for the checkpoints and logs of one run. */
    Path newFolder() throws IOException {
        return Files.createTempDirectory(Files.createDirectories(TARGET.resolve("trials")), id() + "-");
    }

    /** A job that is started again with the same folder resumes. */
    RelayProcess start(Class<?> main, Path folder, Config settings) throws IOException {
        Path lib = TARGET.resolve("lib");
        List<String> options = new ArrayList<>(OPTIONS);
        Stream.of("common", id())
                .map(name -> lib.resolve(name).resolve("jvm.options"))
                .filter(Files::exists)
                .forEach(file -> options.add("@" + file));
        Path ownJar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
        Config config = settings.withFallback(ConfigFactory.parseMap(Map.of(
                "application.name", folder.getFileName().toString(),
                "context.parallelism", PARALLELISM,
                "context.checkpoint.dir", folder.resolve("checkpoints").toString())));
        return new RelayProcess(
                folder, config, options, lib.resolve(id()).resolve("*") + File.pathSeparator + ownJar, main);
    }

    @Override
    public String toString() {
        return name().charAt(0) + id().substring(1);
    }

    private String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
