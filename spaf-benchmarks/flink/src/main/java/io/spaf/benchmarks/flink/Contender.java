package io.spaf.benchmarks.flink;

import java.time.Duration;

/**
 * One way to write a job. Its name starts with the job's, and the first of each job is the baseline. Its {@code main}
 * times it, in a JVM that runs nothing else.
 */
enum Contender {
    CHAIN_FLINK("Flink, five operators", (records, parallelism) -> ByHand.chain(records, parallelism, false)),
    CHAIN_FLINK_REUSE(
            "Flink, five operators, object reuse", (records, parallelism) -> ByHand.chain(records, parallelism, true)),
    CHAIN_FLINK_FUSED("Flink, fused by hand, object reuse", ByHand::fusedChain),
    CHAIN_SPAF("SPAF, `Topology`", OnSpaf::chain),
    CHAIN_SPAF_TYPED("SPAF, `Pipeline`", OnSpaf::typedChain),
    WINDOWS_FLINK(
            "Flink, `keyBy().window().reduce()`",
            (records, parallelism) -> ByHand.windows(records, parallelism, false)),
    WINDOWS_FLINK_REUSE(
            "The same, with object reuse", (records, parallelism) -> ByHand.windows(records, parallelism, true)),
    WINDOWS_SPAF("SPAF, `Pipeline`", OnSpaf::windows);

    private static final int PARALLELISM = 2;
    private static final int WARM_UP_SHARE = 5;

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Lambdas that capture nothing.
    private final Job job;

    Contender(String title, Job job) {
        this.title = title;
        this.job = job;
    }

    /** Takes a contender and a count, and prints the whole, CPU and running nanoseconds, and the output's digest. */
    public static void main(String[] args) throws Exception {
        Job job = valueOf(args[0]).job;
        long records = Long.parseLong(args[1]);
        job.run(Math.max(1, records / WARM_UP_SHARE), PARALLELISM);
        Digest.takeTotal();
        Digest.takeSpan();

        Duration cpu = cpuTime();
        long start = System.nanoTime();
        job.run(records, PARALLELISM);
        System.out.println(System.nanoTime() - start + " "
                + cpuTime().minus(cpu).toNanos() + " " + Digest.takeSpan() + " " + Digest.takeTotal());
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    @FunctionalInterface
    private interface Job {
        void run(long records, int parallelism) throws Exception;
    }
}
