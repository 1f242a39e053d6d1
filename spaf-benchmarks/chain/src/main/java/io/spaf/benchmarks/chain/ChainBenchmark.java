package io.spaf.benchmarks.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spaf.runtime.job.StoredFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Runs the contenders in turn, each time in a new JVM, checks that their outputs are equal, and prints a table. */
public final class ChainBenchmark {
    private ChainBenchmark() {}

    /** Takes the number of records (30 million by default) and of rounds (3). */
    public static void main(String[] args) throws IOException, InterruptedException {
        long records = args.length > 0 ? Long.parseLong(args[0]) : 30_000_000;
        int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 3;
        List<Trial> trials = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            for (Contender contender : Contender.values()) {
                trials.add(run(contender, records));
            }
        }
        if (trials.stream().map(Trial::digest).distinct().count() > 1) {
            throw new IllegalStateException("The outputs differ: " + trials);
        }
        report(trials, records);
    }

    private static void report(List<Trial> trials, long records) {
        ToDoubleFunction<Trial> perSecond = trial -> records * 1e3 / trial.wallNanos;
        ToDoubleFunction<Trial> perCpuSecond = trial -> records * 1e3 / trial.cpuNanos;
        System.out.println("| | Million records a second | Range | Ratio | Million a CPU-second | Ratio |");
        System.out.println("|---|---|---|---|---|---|");
        for (Contender contender : Contender.values()) {
            double[] rates = sorted(trials, contender, perSecond);
            double cpuRate = median(sorted(trials, contender, perCpuSecond));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f | %.1f to %.1f | %.2f | %.1f | %.2f |%n",
                    contender.title,
                    median(rates),
                    rates[0],
                    rates[rates.length - 1],
                    median(rates) / median(sorted(trials, Contender.FLINK, perSecond)),
                    cpuRate,
                    cpuRate / median(sorted(trials, Contender.FLINK, perCpuSecond)));
        }
        System.out.println("\nEvery output had the count and digest " + trials.get(0).digest + ".");
    }

    private static Trial run(Contender contender, long records) throws IOException, InterruptedException {
        String classpath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path folder = Files.createTempDirectory("spaf-chain");
        try {
            Process process = new ProcessBuilder(
                            java, "-Xmx1g", "-cp", classpath, Contender.class.getName(), contender.name(), "" + records)
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String[] result = new String(process.getInputStream().readAllBytes(), UTF_8)
                    .strip()
                    .split(" ", -1);
            if (process.waitFor() != 0) {
                throw new IOException(contender.title + " failed");
            }
            return new Trial(contender, Long.parseLong(result[0]), Long.parseLong(result[1]), result[2]);
        } finally {
            StoredFiles.deleteTree(folder);
        }
    }

    private static double[] sorted(List<Trial> trials, Contender contender, ToDoubleFunction<Trial> figure) {
        return trials.stream()
                .filter(trial -> trial.contender == contender)
                .mapToDouble(figure)
                .sorted()
                .toArray();
    }

    private static double median(double[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private record Trial(Contender contender, long wallNanos, long cpuNanos, String digest) {}
}
