package io.spaf.benchmarks.flink;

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
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Runs the contenders in turn, each time in a new JVM, checks that their outputs are equal, and prints a table. */
public final class FlinkBenchmark {
    private FlinkBenchmark() {}

    /** Takes the job ({@code chain} or {@code windows}), the number of records (30 million by default) and of rounds (3). */
    public static void main(String[] args) throws IOException, InterruptedException {
        String job = (args.length > 0 ? args[0] : "chain").toUpperCase(Locale.ROOT) + "_";
        long records = args.length > 1 ? Long.parseLong(args[1]) : 30_000_000;
        int rounds = args.length > 2 ? Integer.parseInt(args[2]) : 3;
        List<Contender> contenders = Arrays.stream(Contender.values())
                .filter(each -> each.name().startsWith(job))
                .toList();
        if (contenders.isEmpty()) {
            throw new IllegalArgumentException("The job is chain or windows.");
        }
        List<Trial> trials = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            for (Contender contender : contenders) {
                trials.add(run(contender, records));
            }
        }
        if (trials.stream().map(Trial::digest).distinct().count() > 1) {
            throw new IllegalStateException("The outputs differ: " + trials);
        }
        report(contenders, trials, records);
    }

    private static void report(List<Contender> contenders, List<Trial> trials, long records) {
        List<ToLongFunction<Trial>> times = List.of(Trial::runningNanos, Trial::wallNanos, Trial::cpuNanos);
        System.out.println(
                "| Million records, and the ratio | A second, running | A second, whole job | A CPU-second, whole job |");
        System.out.println("|---|---|---|---|");
        for (Contender contender : contenders) {
            System.out.print("| " + contender.title + " |");
            for (ToLongFunction<Trial> time : times) {
                ToDoubleFunction<Trial> rate = trial -> records * 1e3 / time.applyAsLong(trial);
                double[] rates = sorted(trials, contender, rate);
                double ratio = median(rates) / median(sorted(trials, contenders.get(0), rate));
                System.out.printf(
                        Locale.ROOT,
                        " %.1f (%.1f to %.1f), %.2fx |",
                        median(rates),
                        rates[0],
                        rates[rates.length - 1],
                        ratio);
            }
            System.out.println();
        }
        System.out.println("\nEvery output had the count and digest " + trials.get(0).digest + ".");
    }

    private static Trial run(Contender contender, long records) throws IOException, InterruptedException {
        String classpath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path folder = Files.createTempDirectory("spaf-bench");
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
            return new Trial(
                    contender,
                    Long.parseLong(result[0]),
                    Long.parseLong(result[1]),
                    Long.parseLong(result[2]),
                    result[3]);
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

    private record Trial(Contender contender, long wallNanos, long cpuNanos, long runningNanos, String digest) {}
}
