package io.spaf.benchmarks.chain;

import java.time.Duration;

/** One way to write the chain. Its {@code main} times it, in a JVM that runs nothing else. */
enum Contender {
    FLINK("Flink, five operators", records -> FlinkChain.idiomatic(records, Contender.PARALLELISM, false)),
    FLINK_REUSE(
            "Flink, five operators, object reuse",
            records -> FlinkChain.idiomatic(records, Contender.PARALLELISM, true)),
    FLINK_FUSED("Flink, fused by hand, object reuse", records -> FlinkChain.fused(records, Contender.PARALLELISM)),
    SPAF("SPAF on Flink", records -> SpafChain.run(records, Contender.PARALLELISM));

    private static final int PARALLELISM = 2;
    private static final int WARM_UP_SHARE = 5;

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Lambdas that capture nothing.
    private final Chain chain;

    Contender(String title, Chain chain) {
        this.title = title;
        this.chain = chain;
    }

    /** Takes a contender and a count, and prints wall nanoseconds, CPU nanoseconds and the output's digest. */
    public static void main(String[] args) throws Exception {
        Chain chain = valueOf(args[0]).chain;
        long records = Long.parseLong(args[1]);
        chain.run(Math.max(1, records / WARM_UP_SHARE));
        Digest.takeTotal();

        Duration cpu = cpuTime();
        long start = System.nanoTime();
        chain.run(records);
        System.out.println(
                System.nanoTime() - start + " " + cpuTime().minus(cpu).toNanos() + " " + Digest.takeTotal());
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    @FunctionalInterface
    private interface Chain {
        void run(long records) throws Exception;
    }
}
