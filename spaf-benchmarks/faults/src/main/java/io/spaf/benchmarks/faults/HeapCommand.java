package io.spaf.benchmarks.faults;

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
    private static final int SINK_BYTES_A_SECOND = 4_000_000;
    private static final int GLANCE_MILLIS = 500;
    private static final int PATIENCE_GLANCES = 240;

    /** Two runs on one backlog differ too, by what the buffers hold at the moments of weighing. */
    private static final double TOLERANCE = 1.25;

    @Option(names = "--engine", split = ",", description = "The engines.")
    private List<Engine> engines = List.of(Engine.values());

    @Option(names = "--backlog", description = "The smaller backlog, in records of 1,000 bytes.")
    private int backlog = 300_000;

    @Option(names = "--written", description = "A job is weighed until it has written so many records.")
    private int written = 80_000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (written < 1 || written > backlog) {
            System.err.println("--written must be between 1 and the backlog.");
            return ExitCode.USAGE;
        }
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

    private double peakMegabytes(Engine engine, Topic in, Site to) throws IOException, InterruptedException {
        Topic out = to.create("out");
        try (RelayProcess job = engine.start(
                WeighedRelay.class,
                engine.newFolder(),
                in.asSource().atKey("source").withFallback(out.asSink().atKey("sink")))) {
            for (int arrived = 0, idle = 0; arrived < written; ) {
                Thread.sleep(GLANCE_MILLIS);
                job.checkAlive();
                int more = out.arrivals().get().size();
                arrived += more;
                idle = more > 0 ? 0 : idle + 1;
                if (idle > PATIENCE_GLANCES) {
                    throw new AssertionError("The job is stuck at " + arrived + " records:\n" + job.errors());
                }
            }
            job.kill();
            return job.output().stream().mapToLong(Long::parseLong).max().orElseThrow() / 1e6;
        } finally {
            to.cable().cut();
        }
    }
}
