package io.spaf.samza;

import io.spaf.runtime.plan.Plan;
import io.spaf.runtime.plan.Stage;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Which checkpoint each instance has passed. A crash loses what is in the {@link Streams}, so a source may commit only
 * what every instance downstream has flushed and saved. Checkpoints are numbered by the clock, so sources
 * agree on them without a word, or between processes nearly, and a stage flushes once an interval however many senders it has.
 */
final class Checkpoints {
    /** The checkpoint at a stop or at the end of input, after which nothing comes. */
    static final long LAST = Long.MAX_VALUE;

    private final Plan plan;
    private final Duration interval;
    private final boolean resumable;
    private final long start = System.nanoTime();
    private final int sources;
    private final AtomicInteger exhausted = new AtomicInteger();

    /** By stage, and then by instance. */
    private final List<List<AtomicLong>> passed;

    private volatile Listener others = (stage, instance, checkpoint) -> {};

    @FunctionalInterface
    interface Listener {
        void passed(int stage, int instance, long checkpoint);
    }

    Checkpoints(Tasks tasks, Duration interval, boolean resumable) {
        this.resumable = resumable;
        this.plan = tasks.plan();
        this.sources = tasks.ofSources();
        this.interval = interval;
        passed = plan.stages().stream()
                .map(stage -> Stream.generate(AtomicLong::new)
                        .limit(stage.parallelism())
                        .toList())
                .toList();
    }

    /** Whether the next start can go on from a checkpoint. It cannot if state by key is only in memory. */
    boolean resumable() {
        return resumable;
    }

    /** The number of the latest checkpoint whose time has come, or 0 before the first. */
    long due() {
        return Duration.ofNanos(System.nanoTime() - start).toMillis() / interval.toMillis();
    }

    void passed(Stage stage, int instance, long checkpoint) {
        note(stage.id(), instance, checkpoint);
        others.passed(stage.id(), instance, checkpoint);
    }

    /** Has other processes told of what the instances here pass. */
    void announceTo(Listener listener) {
        others = listener;
    }

    /** As {@link #passed}, for an instance in any process. */
    void note(int stage, int instance, long checkpoint) {
        passed.get(stage).get(instance).set(checkpoint);
    }

    /** Follows the latest checkpoint that all the instances downstream of a stage have passed. */
    LongSupplier passedDownstreamOf(Stage origin) {
        Set<Integer> downstream = new HashSet<>();
        for (Stage stage : plan.stages()) {
            if (stage.inputs().stream()
                    .anyMatch(input -> input.fromStage() == origin.id() || downstream.contains(input.fromStage()))) {
                downstream.add(stage.id());
            }
        }
        List<AtomicLong> instances =
                downstream.stream().flatMap(stage -> passed.get(stage).stream()).toList();
        return () -> instances.stream().mapToLong(AtomicLong::get).min().orElse(LAST);
    }

    /** Whether every instance of the job has passed its last checkpoint. */
    boolean allEnded() {
        return passed.stream().flatMap(List::stream).allMatch(instance -> instance.get() == LAST);
    }

    /** Notes that one instance of a source takes its last checkpoint at the end of its input. */
    void sourceExhausted() {
        exhausted.incrementAndGet();
    }

    /** How many have done so in this process. */
    int exhaustedSources() {
        return exhausted.get();
    }

    /** Whether every instance of every source has done so. */
    boolean coverAllInput() {
        return exhausted.get() == sources;
    }
}
