package io.spaf.benchmarks.driver;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.api.ConfigurationException;
import io.spaf.api.SpafException;
import io.spaf.benchmarks.work.Workload;
import io.spaf.spi.Settings;
import io.spaf.spi.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The whole benchmark. {@code spaf bench} gives it its options as system properties under {@code bench}. */
public final class Bench {
    private static final String LATENCY = "latency";
    private static final int SMALL_SHARE = 10_000;

    private final Settings options;
    private final Arena arena;
    private final int rounds;
    private final Report report = new Report(System.out);
    private final List<String> failed = new ArrayList<>();
    private final Map<Workload, List<Entry>> results = new LinkedHashMap<>();

    private Bench(Settings options, Arena arena) {
        this.options = options;
        this.arena = arena;
        this.rounds = options.positiveInt("rounds", 1);
    }

    /** Takes the names of workloads, or {@code latency}. With none it runs them all. */
    public static void main(String[] names) throws IOException, InterruptedException {
        Settings options = Settings.of(ConfigFactory.systemProperties()).block("bench");
        List<String> known = Stream.concat(Stream.of(Workload.values()).map(String::valueOf), Stream.of(LATENCY))
                .toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new ConfigurationException(
                        "'" + name + "' is not one of " + known + "." + Spelling.hint(name, known));
            }
        }
        try (Arena arena = new Arena(Files.createTempDirectory("spaf-bench"))) {
            new Bench(options, arena).run(names.length == 0 ? known : List.of(names));
        }
    }

    private void run(List<String> names) throws IOException, InterruptedException {
        report.machine(rounds);
        for (Workload workload : Workload.values()) {
            if (names.contains(workload.toString())) {
                run(workload);
            }
            if (workload == Workload.KAFKA && names.contains(LATENCY)) {
                // The broker is warm now.
                latency();
            }
            arena.rest();
        }
        if (options.has("chart")) {
            Files.writeString(Path.of(options.string("chart")), Chart.of(results));
        }
        if (!failed.isEmpty()) {
            throw new SpafException("These trials failed, and are not in the figures: " + String.join("; ", failed));
        }
    }

    private void run(Workload workload) throws IOException, InterruptedException {
        if (options.flag("small", false)) {
            long records = Math.max(2, workload.records() / SMALL_SHARE / 2 * 2);
            report.small(workload, records, race(workload, any -> true, any -> records));
        } else {
            results.put(workload, race(workload, any -> true, contender -> records(contender, workload)));
            report.large(workload, results.getOrDefault(workload, List.of()));
        }
    }

    /** Runs SPAF's {@code Pipeline} and each engine's idiomatic job at half of what each can do from a backlog. */
    private void latency() throws IOException, InterruptedException {
        List<Entry> tops = results.get(Workload.KAFKA);
        if (tops == null) {
            tops = race(Workload.KAFKA, Contender::idiomatic, contender -> records(contender, Workload.KAFKA));
        }
        Map<Contender, Latency> measured = new LinkedHashMap<>();
        for (Entry top : tops) {
            if (top.spaf().isEmpty() || top.contender().idiomatic()) {
                double rate = options.find("rate", Config::getDouble).orElse(top.median(Result::perSecond) / 2);
                System.err.println(top.contender().name() + ", latency");
                try {
                    measured.put(top.contender(), Latency.measure(arena, top.contender(), rate));
                } catch (SpafException e) {
                    noteFailure(top.contender().name() + ", latency", e);
                }
            }
        }
        report.latency(measured);
    }

    /** The contenders take turns, so that a noisy minute costs them all alike. */
    private List<Entry> race(Workload workload, Predicate<Contender> wanted, ToLongFunction<Contender> records)
            throws IOException, InterruptedException {
        List<Entry> entries = new ArrayList<>();
        for (String engine : options.strings("engines")) {
            List<Contender> all = Contender.on(engine);
            entries.addAll(Entry.of(all.stream()
                    .filter(each -> each.equals(all.get(0)) || (wanted.test(each) && isAskedFor(each)))
                    .filter(each -> each.does(workload))
                    .toList()));
        }
        for (int round = 0; round < rounds; round++) {
            for (Entry entry : entries) {
                trial(entry, workload, records.applyAsLong(entry.contender()));
            }
        }
        return entries.stream().filter(Entry::hasFigures).toList();
    }

    /** One that fails does not cost the others their hours. */
    private void trial(Entry entry, Workload workload, long records) throws IOException, InterruptedException {
        String name = entry.contender().name() + ", " + workload;
        try {
            Result result = arena.run(entry.contender(), workload, records);
            entry.results().add(result);
            System.err.println(Report.format(
                    "%s: %s records a CPU-second, in %.1f s",
                    name, Report.rate(result.perCpuSecond()), result.wholeSeconds()));
        } catch (SpafException e) {
            noteFailure(name, e);
        }
    }

    private void noteFailure(String trial, SpafException cause) {
        failed.add(trial);
        System.err.println(cause.getMessage());
    }

    private boolean isAskedFor(Contender contender) {
        return contender.name().matches("(?i)" + options.string("against", ".*"));
    }

    private long records(Contender contender, Workload workload) {
        return contender.records(
                workload, options.find("scale", Config::getDouble).orElse(1.0));
    }
}
