package io.spaf.benchmarks.faults;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigValueFactory;
import io.spaf.benchmarks.faults.Site.Topic;
import io.spaf.conformance.provider.RelayProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** One job from one broker to another, with faults on the way. */
final class FaultRun implements AutoCloseable {
    private static final Duration GLANCE = Duration.ofMillis(200);

    /** With no new record for this long, those still missing are lost. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int SECONDS_FOR_A_SLICE = 2;

    private final Engine engine;
    private final Site from;
    private final Site to;
    private final Input input;
    private final List<Fault> faults;
    private final int slice;
    private final Tally tally;
    private final Topic in;
    private final Topic out;
    private final Topic dead;
    private final Path folder;
    private final Config config;
    private RelayProcess job;
    private int sent;

    FaultRun(Engine engine, Site from, Site to, Input input, List<Fault> faults, Config settings) throws IOException {
        this.engine = engine;
        this.from = from;
        this.to = to;
        this.input = input;
        this.faults = faults;
        slice = Fault.slice(input.size(), faults.size());
        tally = new Tally(input);
        in = from.create("in");
        out = to.create("out");
        dead = to.create("dead");
        folder = engine.newFolder();
        config = settings.withFallback(in.asSource().atKey("source"))
                .withFallback(out.asSink().atKey("sink"))
                .withFallback(
                        settings.hasPath("context.on-error") ? dead.asSink().atKey("dead-letter") : settings)
                .withFallback(ConfigFactory.parseString("source.format = json, context.checkpoint.interval = 500ms"))
                .withValue(
                        PacedRelay.RATE,
                        ConfigValueFactory.fromAnyRef(slice / SECONDS_FOR_A_SLICE / Engine.PARALLELISM));
        if (from.mustBeFilledFirst()) {
            sendUpTo(input.size());
        }
        job = start();
    }

    /** Returns once the job has stopped. Throws an {@link AssertionError} if it failed, or a fault did not hit it. */
    Tally run() throws IOException, InterruptedException {
        System.err.println(engine + ": logs are in " + folder);
        for (int i = 0; i < faults.size(); i++) {
            Fault fault = faults.get(i);
            awaitMoment(fault, (i + 3) * slice);
            System.err.printf(
                    "%s: fault %d, %s, with %,d records out and %,d waiting%n",
                    engine, i + 1, fault.kind(), tally.arrived(), sent - tally.arrived());
            strike(fault);
        }
        sendUpTo(input.size());
        await(input.size());
        job.signal();
        if (job.awaitExit() != 0) {
            throw new AssertionError("The job did not stop cleanly:\n" + job.errors());
        }
        collect();
        return tally;
    }

    @Override
    public void close() {
        job.close();
    }

    /** Returns once the job has got over the last fault, has come to this one's place, and has more to do. */
    private void awaitMoment(Fault fault, int supply) throws InterruptedException {
        do {
            int arrived = collect();
            if (arrived == input.size()) {
                throw new AssertionError("The job has run out of input before its last fault. Give it more records.");
            }
            sendUpTo(Math.min(input.size(), Math.max(supply, arrived + slice)));
            if (!await(Math.min(sent, Math.max(fault.after(), arrived + slice / 4)))) {
                throw new AssertionError("No more than %d of %d records come out".formatted(tally.arrived(), sent));
            }
            Thread.sleep(fault.delay().toMillis());
        } while (collect() == sent);
    }

    private void strike(Fault fault) throws IOException, InterruptedException {
        switch (fault.kind()) {
            case KILL -> killAndRestart();
            case KILL_WITH_SINK_DEAD -> {
                swallow(to, fault.length());
                killAndRestart();
            }
            case RESTART_SOURCE_BROKER -> from.broker().restart();
            case RESTART_SINK_BROKER -> to.broker().restart();
            case CUT_SOURCE -> swallow(from, fault.length()).cable().cut();
            case CUT_SINK -> swallow(to, fault.length()).cable().cut();
            case STALL_SINK -> to.cable().stall(fault.length().toNanos());
        }
    }

    private static Site swallow(Site site, Duration length) throws InterruptedException {
        site.cable().swallow();
        Thread.sleep(length.toMillis());
        return site;
    }

    private void killAndRestart() throws IOException {
        job.checkAlive();
        job.kill();
        to.cable().cut();
        job = start();
    }

    private RelayProcess start() throws IOException {
        return engine.start(PacedRelay.class, folder, config);
    }

    private void sendUpTo(int end) {
        if (end > sent) {
            in.channel().send(IntStream.range(sent, end).mapToObj(input::text).toList());
            sent = end;
        }
    }

    /** Returns whether that many different records have come out. */
    private boolean await(int records) throws InterruptedException {
        Instant lastNews = Instant.now();
        while (tally.arrived() < records && Instant.now().isBefore(lastNews.plus(PATIENCE))) {
            Thread.sleep(GLANCE.toMillis());
            job.checkAlive();
            int before = tally.arrived();
            if (collect() > before) {
                lastNews = Instant.now();
            }
        }
        return tally.arrived() >= records;
    }

    private int collect() {
        out.arrivals().get().forEach(tally::addOutput);
        dead.arrivals().get().forEach(tally::addDeadLetter);
        return tally.arrived();
    }
}
