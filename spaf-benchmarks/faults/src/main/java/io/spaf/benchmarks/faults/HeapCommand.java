package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.benchmarks.faults.Site.Topic;
import io.spaf.conformance.provider.RelayProcess;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "heap", description = "Compares the peak live heap behind a slow sink, at a backlog and ten times it.")
final class HeapCommand implements Callable<Integer> {
    private static final String RECORD = "-".repeat(1000);
    private static final int FACTOR = 10;
    private static final int SINK_BYTES_A_SECOND = 1_000_000;
    private static final int LEVEL_WEIGHINGS = 10;
    private static final double LEVEL = 1.01;

    /** A checkpoint would hold the source back before the buffers are full, and sooner in one run than in another. */
    private static final Config NO_CHECKPOINTS = ConfigFactory.parseString("context.checkpoint.interval = 1h");

    /** Two runs on one backlog differ too, by what the buffers hold at the moments of weighing. */
    private static final double TOLERANCE = 1.1;

    @Option(names = "--engine", split = ",", description = "The engines.")
    private List<Engine> engines = List.of(Engine.values());

    @Option(names = "--backlog", description = "The smaller backlog, in records of 1,000 bytes.")
    private int backlog = 300_000;

    @Override
    public Integer call() throws IOException {
        try (Site from = Site.Kind.KAFKA.start();
                Site to = Site.Kind.KAFKA.start()) {
            to.cable().narrowTo(SINK_BYTES_A_SECOND);
            Topic small = fill(from, backlog);
            Topic large = fill(from, FACTOR * backlog);
            System.out.printf(
                    "| Engine | Peak live heap, %,d records waiting | %,d waiting | Ratio |%n|---|---|---|---|%n",
                    backlog, FACTOR * backlog);
            boolean same = true;
            for (Engine engine : engines) {
                double low = peakMegabytes(engine, small, to);
                double high = peakMegabytes(engine, large, to);
                System.out.printf("| %s | %.0f MB | %.0f MB | %.2f |%n", engine, low, high, high / low);
                same &= high <= low * TOLERANCE;
            }
            return same ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private static Topic fill(Site site, int records) {
        Topic topic = site.create("in");
        topic.channel().send(Collections.nCopies(records, RECORD));
        return topic;
    }

    private double peakMegabytes(Engine engine, Topic in, Site to) throws IOException {
        Topic out = to.create("out");
        try (RelayProcess job = engine.start(
                WeighedRelay.class,
                engine.newFolder(),
                in.asSource()
                        .atKey("source")
                        .withFallback(out.asSink().atKey("sink"))
                        .withFallback(NO_CHECKPOINTS))) {
            job.await(() -> !out.arrivals().get().isEmpty());
            int weighedBefore = job.output().size();
            job.await(() -> hasLevelledOff(job.output(), weighedBefore));
            return peak(job.output()) / 1e6;
        } finally {
            to.cable().cut();
        }
    }

    private static boolean hasLevelledOff(List<String> weights, int weighedBefore) {
        int earlier = weights.size() - LEVEL_WEIGHINGS;
        return earlier > weighedBefore && peak(weights) <= peak(weights.subList(0, earlier)) * LEVEL;
    }

    private static long peak(List<String> weights) {
        return weights.stream().mapToLong(Long::parseLong).max().orElseThrow();
    }
}
