package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "faults", description = "Runs each engine and broker pair under faults, and prints a row for each.")
final class FaultsCommand implements Callable<Integer> {
    private static final int SMALLEST_SLICE = 1000;

    @Option(names = "--engine", split = ",", description = "The engines.")
    private List<Engine> engines = List.of(Engine.values());

    @Option(names = "--broker", split = ",", description = "The brokers.")
    private List<Site.Kind> brokers = List.of(Site.Kind.values());

    @Option(names = "--guarantee", split = ",", description = "Exactly-once runs only with Flink and Kafka.")
    private List<Guarantee> guarantees = List.of(Guarantee.values());

    @Option(names = "--records", description = "How many records go in.")
    private int records = 1_000_000;

    @Option(names = "--faults", description = "How many faults hit each run.")
    private int faults = 20;

    @Option(names = "--bad-records", description = "Make 1%% of the records bad, and turn dead letters on.")
    private boolean badRecords;

    @Option(names = "--seed", description = "Picks the faults and the bad records.")
    private long seed = 1;

    private enum Guarantee {
        AT_LEAST_ONCE,
        EXACTLY_ONCE;

        boolean holdsFor(Engine engine, Site.Kind broker) {
            return this == AT_LEAST_ONCE || (engine == Engine.FLINK && broker == Site.Kind.KAFKA);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private record Trial(Engine engine, Site.Kind broker, Guarantee guarantee) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Trial> trials = brokers.stream()
                .flatMap(broker -> engines.stream()
                        .flatMap(engine -> guarantees.stream()
                                .filter(guarantee -> guarantee.holdsFor(engine, broker))
                                .map(guarantee -> new Trial(engine, broker, guarantee))))
                .toList();
        if (trials.isEmpty()) {
            System.err.println("Exactly-once runs only with Flink and Kafka.");
            return ExitCode.USAGE;
        }
        if (faults < 0 || Fault.slice(records, faults) < SMALLEST_SLICE) {
            System.err.printf("Give 0 or more faults, and %d records for each and for two more.%n", SMALLEST_SLICE);
            return ExitCode.USAGE;
        }
        System.out.println("| Engine | Broker | Guarantee | Records | Faults | In the output | In dead letters | Lost"
                + " | Wrong | Duplicated | Time |\n" + "|---".repeat(11) + "|");
        boolean sound = true;
        for (Trial trial : trials) {
            sound &= run(trial);
        }
        return sound ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private boolean run(Trial trial) throws IOException, InterruptedException {
        String title = "| %s | %s | %s | %,d | %d |"
                .formatted(trial.engine(), trial.broker(), trial.guarantee(), records, faults);
        Input input = new Input(seed, records, badRecords ? records / 100 : 0);
        Instant start = Instant.now();
        try (Site from = trial.broker().start();
                Site to = trial.broker().start();
                FaultRun run = new FaultRun(
                        trial.engine(), from, to, input, Fault.draw(seed, records, faults), settings(trial))) {
            Tally tally = run.run();
            System.out.printf(
                    "%s %,d | %,d | %,d | %,d | %,d | %d s |%n",
                    title,
                    tally.arrived() - tally.deadLetters(),
                    tally.deadLetters(),
                    tally.lost(),
                    tally.wrong(),
                    tally.duplicated(),
                    Duration.between(start, Instant.now()).toSeconds());
            return tally.lost() == 0
                    && tally.wrong() == 0
                    && (tally.duplicated() == 0 || trial.guarantee() == Guarantee.AT_LEAST_ONCE);
        } catch (AssertionError | RuntimeException failure) {
            System.out.println(title + " FAILED |");
            failure.printStackTrace(System.err);
            return false;
        }
    }

    private Config settings(Trial trial) {
        return ConfigFactory.parseString("context.guarantee = " + trial.guarantee()
                + (badRecords ? ", context { on-error = dead-letter, retry.backoff = 1ms }" : ""));
    }
}
