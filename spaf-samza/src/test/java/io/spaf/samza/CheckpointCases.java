package io.spaf.samza;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.api.Collector;
import io.spaf.api.Job;
import io.spaf.api.Source;
import io.spaf.api.Topology;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A crash loses what is in the in-process streams, so no source may commit it. */
interface CheckpointCases {
    Rig rig();

    enum Occasion {
        INTERVAL,
        STOP,
        END_OF_INPUT
    }

    @ParameterizedTest
    @EnumSource
    default void aRecordHeldTwoExchangesAwayIsNotCommitted(Occasion occasion) {
        rig().set("context.checkpoint.interval = " + (occasion == Occasion.INTERVAL ? "10ms" : "1h"));
        MemoryLog input = MemoryLog.of("a");
        MemoryOutput near = new MemoryOutput();
        MemoryOutput far = new MemoryOutput();
        Shared<CountDownLatch> release = rig().share(new CountDownLatch(1));
        Source<Object, Object> source = occasion == Occasion.END_OF_INPUT ? rig().bounded(input) : rig().endless(input);
        Job job = rig().start(new Topology()
                .addSource("In", source)
                .addSink("Near", rig().sink(near), "In")
                .addProcessor(
                        "Pass",
                        (Object key, Object value, Collector<Object, Object> out) -> out.collect(key, value),
                        "In",
                        3)
                .addProcessor("Hold", (Object key, Object value, Collector<Object, Object> out) -> {
                    release.get().await();
                    out.collect(key, value);
                })
                .setSink("Far", rig().sink(far)));

        try {
            Rig.await().until(() -> near.written() == 1);
            if (occasion == Occasion.STOP) {
                CompletableFuture.runAsync(job::stop);
            }
            // The near sink shares the source's stage, so its flush shows that the checkpoint has begun.
            Rig.await().until(() -> near.values().size() == 1);
            Rig.await()
                    .during(Duration.ofMillis(300))
                    .failFast(() -> input.committed() > 0)
                    .until(() -> true);
        } finally {
            release.get().countDown();
        }

        Rig.await().until(() -> input.committed() == 1);
        assertThat(far.values()).containsExactly("a");
    }

    @Test
    default void aSourceThatHasEndedCommitsWhileAnotherStillFeedsItsStage() {
        MemoryLog ending = MemoryLog.ofNumbers(100, 2);
        MemoryLog endless = new MemoryLog();
        MemoryOutput output = new MemoryOutput();
        rig().start(new Topology()
                .addSource("Ending", rig().bounded(ending))
                .addSource("Endless", rig().endless(endless))
                .addSink("Out", rig().sink(output), "Ending", "Endless"));

        Rig.await().until(() -> ending.committed() == 100);
        assertThat(output.values()).containsExactlyInAnyOrderElementsOf(numbers(0, 100));

        endless.append("p0", numbers(100, 200));
        Rig.await().until(() -> endless.committed() == 100);
        assertThat(output.values()).containsExactlyInAnyOrderElementsOf(numbers(0, 200));
    }

    @Test
    default void recordsReachAFarSinkAtOnceButAreNotFlushedBeforeTheInterval() {
        rig().set("context.checkpoint.interval = 1h");
        MemoryLog input = new MemoryLog();
        MemoryOutput output = new MemoryOutput();
        rig().start(new Topology()
                .addSource("Ending", rig().bounded(MemoryLog.of("first")))
                .addSource("Endless", rig().endless(input))
                .addProcessor(
                        "Merge",
                        (Object key, Object value, Collector<Object, Object> out) -> out.collect(key, value),
                        "Ending",
                        "Endless")
                .setSink("Out", rig().sink(output))
                .rebalance("Merge", "Out"));

        for (int round = 1; round <= 3; round++) {
            int total = round + 1;
            input.append("p0", numbers(0, 1));
            Rig.await().until(() -> output.written() == total);
        }

        assertThat(output.values()).isEmpty();
    }
}
