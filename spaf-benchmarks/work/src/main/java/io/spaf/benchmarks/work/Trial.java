package io.spaf.benchmarks.work;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/**
 * Runs one job in a JVM of its own, and prints two {@link Reading}s: when a third of the input has warmed the JVM up, and
 * when the output is whole. It then halts, so no engine's start or stop is timed, and a job need not be able to end.
 *
 * <p>Generated work is whole when the digests have had enough lines. Files are whole when the job returns. For a broker
 * the driver says so, by closing standard input.
 */
public final class Trial {
    /** The system property with the number of lines that generated work must come to. */
    public static final String LINES = "bench.lines";

    private static final int WARM_UP_SHARE = 3;
    private static final long GLANCE_MILLIS = 5;

    private final Task task;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final PrintStream driver = System.out;

    private Trial(Task task) {
        this.task = task;
    }

    /** The whole of a contender's {@code main}. */
    public static void run(String[] arguments, Job job) throws IOException, InterruptedException {
        Trial trial = new Trial(Task.parse(arguments));
        System.setOut(System.err);
        new Thread(() -> trial.work(job), "trial").start();
        new Thread(trial::listen, "driver").start();
        trial.measure();
        Runtime.getRuntime().halt(0);
    }

    private void measure() throws IOException, InterruptedException {
        Reading.now();
        long lines = Long.getLong(LINES, Long.MAX_VALUE);
        BooleanSupplier whole = () -> Digest.ofTrial().count() >= lines;
        await(() -> Progress.records() >= task.records() / WARM_UP_SHARE || whole.getAsBoolean());
        driver.println(Reading.now().toLine());
        if (task.workload().medium() == Workload.Medium.GENERATED) {
            await(whole);
        } else {
            ended.await();
        }
        driver.println(Reading.now().toLine());
    }

    private void await(BooleanSupplier condition) throws InterruptedException {
        boolean over = false;
        while (!over && !condition.getAsBoolean()) {
            over = ended.await(GLANCE_MILLIS, MILLISECONDS);
        }
    }

    private void work(Job job) {
        try {
            job.run(task);
            if (task.workload().medium() == Workload.Medium.FILES) {
                ended.countDown();
            }
        } catch (Exception | Error e) {
            System.getLogger("trial").log(System.Logger.Level.ERROR, "The job has failed", e);
            Runtime.getRuntime().halt(1);
        }
    }

    private void listen() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            System.err.println("The driver has gone: " + e);
        }
        ended.countDown();
    }

    /** A contender's way to do the work. */
    @FunctionalInterface
    public interface Job {
        /** Starts the job. It may block, and must for {@link Workload.Medium#FILES}. */
        void run(Task task) throws Exception;
    }
}
