package io.spaf.benchmarks.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A trial's JVM at one moment.
 *
 * @param millis since the JVM started
 * @param cpuMillis of all its threads
 * @param records how many it has begun
 * @param peakKilobytes the most memory that it has had resident, or 0 where Linux is not there to say
 */
public record Reading(long millis, long cpuMillis, long records, long peakKilobytes, Digest.Total output) {
    private static final Path STATUS = Path.of("/proc/self/status");

    static Reading now() throws IOException {
        return new Reading(
                ManagementFactory.getRuntimeMXBean().getUptime(),
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis(),
                Progress.records(),
                peakKilobytes(STATUS),
                Digest.ofTrial());
    }

    public static Reading parse(String line) {
        long[] numbers =
                Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        return new Reading(numbers[0], numbers[1], numbers[2], numbers[3], new Digest.Total(numbers[4], numbers[5]));
    }

    String toLine() {
        return millis + " " + cpuMillis + " " + records + " " + peakKilobytes + " " + output.count() + " "
                + output.sum();
    }

    private static long peakKilobytes(Path status) throws IOException {
        if (!Files.exists(status)) {
            return 0;
        }
        return Files.readAllLines(status, UTF_8).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
