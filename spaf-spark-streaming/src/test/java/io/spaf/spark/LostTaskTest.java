package io.spaf.spark;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.Collector;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.Source;
import io.spaf.api.Topology;
import io.spaf.conformance.broker.RabbitBroker;
import io.spaf.conformance.broker.RabbitChannel;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import io.spaf.runtime.standalone.JobBoard;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.Test;

/** Spark loses, repeats or moves a task whose batch has been polled already. */
class LostTaskTest extends EmbeddedSpark {
    private final MemoryOutput output = new MemoryOutput();
    private final Trap trap = new Trap();

    @Test
    void whenSparkRunsAKilledTaskAgainAQueueRedeliversAndIsDrainedByTheNewReader() throws InterruptedException {
        rig.set("context.checkpoint.interval = 10m");
        List<String> sent = numbers(0, 2000).stream().map(String::valueOf).toList();
        try (RabbitBroker broker = RabbitBroker.start()) {
            RabbitChannel queue = broker.channel("in");
            queue.send(sent);
            Job job = rig.start(trapped(source(queue.source()), "1000"));

            trap.sprung.await();
            killRunningTasks();
            Rig.await().until(() -> trap.passedLater.get() == sent.size());
            job.stop();

            assertThat(output.values()).containsExactlyInAnyOrderElementsOf(sent);
            assertThat(queue.received()).as("left unacknowledged").isEmpty();
        }
        assertThat(trap.closes).hasValue(trap.inits.get());
    }

    @Test
    void whenABatchsShuffleFilesAreLostItsRecordsAreReadAgain() {
        Shared<AtomicInteger> sightings = rig.share(new AtomicInteger());
        rig.set("context.spark.master = local");

        // With one core, the second source instance runs after the first has written its shuffle files.
        rig.run(new Topology()
                .setSource("In", rig.bounded(MemoryLog.ofNumbers(1000, 2)))
                .addProcessor("Lose", (Object key, Integer number, Collector<Object, Integer> out) -> {
                    if (number == 501 && sightings.get().incrementAndGet() == 1) {
                        shuffleFiles().forEach(File::delete);
                    }
                    out.collect(key, number);
                })
                .setSink("Out", rig.sink(output))
                .rebalance("Lose", "Out"));

        assertThat(new HashSet<>(output.values())).isEqualTo(new HashSet<>(numbers(0, 1000)));
        assertThat(sightings.get()).hasValue(2);
    }

    @Test
    void whenATaskNoLongerFindsItsInstanceNewOnesGoOnFromTheLastCommit() {
        MemoryLog input = MemoryLog.ofNumbers(100, 1);
        Job job = rig.start(trapped(rig.endless(input), "never"));
        Rig.await().until(() -> input.committed() == 100);

        // To the tasks, this JVM now looks like an executor that they have never run in.
        try (JobBoard board = JobBoard.open()) {
            Instances.retire(Generation.next(board));
        }
        input.append("p0", numbers(100, 200));
        Rig.await().until(() -> input.committed() == 200);
        job.stop();

        assertThat(output.values()).containsExactlyInAnyOrderElementsOf(numbers(0, 200));
        assertThat(job.metrics().get("Out").recordsIn())
                .as("counted by both generations")
                .isEqualTo(200);
        assertThat(trap.inits).hasValue(2);
        assertThat(trap.closes).hasValue(2);
    }

    @Test
    void standardInputCannotBeReadAgainSoALostTaskFailsTheJob() throws InterruptedException {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream("one\ntwo\nthree\n".getBytes(UTF_8)));
        try {
            Job job = rig.start(trapped(source(ConfigFactory.parseString("type = console")), "two"));

            trap.sprung.await();
            killRunningTasks();

            assertThatThrownBy(job::await).isInstanceOf(JobFailedException.class);
        } finally {
            System.setIn(original);
        }
    }

    @Test
    void whenSparkStopsUnderAJobTheJobFails() {
        MemoryLog input = MemoryLog.ofNumbers(100, 1);
        Job job = rig.start(trapped(rig.endless(input), "never"));
        Rig.await().until(() -> input.committed() == 100);

        SparkContext.getOrCreate().stop();

        assertThatThrownBy(job::await).isInstanceOf(JobFailedException.class);
        assertThat(trap.closes).hasValue(1);
    }

    private Topology trapped(Source<Object, Object> source, String bait) {
        return new Topology()
                .setSource("In", source)
                .addProcessor("Trap", new Trapped(rig.share(trap), bait), "In", 1)
                .setSink("Out", rig.sink(output));
    }

    /** Spark does not count a killed task as a failure, and schedules it again. Task ids count up from 0. */
    private static void killRunningTasks() {
        SparkContext spark = SparkContext.getOrCreate();
        assertThat(LongStream.range(0, 10_000).anyMatch(id -> spark.killTaskAttempt(id, true, "a test")))
                .isTrue();
    }

    private static final class Trap {
        final CountDownLatch sprung = new CountDownLatch(1);
        final AtomicInteger inits = new AtomicInteger();
        final AtomicInteger passedLater = new AtomicInteger();
        final AtomicInteger closes = new AtomicInteger();
    }

    /** Hangs until it is interrupted, the first time that it sees the bait. */
    private record Trapped(Shared<Trap> trap, String bait) implements Processor<Object, Object, Object, Object> {
        @Override
        public void init() {
            trap.get().inits.incrementAndGet();
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) throws InterruptedException {
            if (value.equals(bait) && trap.get().sprung.getCount() > 0) {
                trap.get().sprung.countDown();
                new CountDownLatch(1).await();
            }
            out.collect(key, value);
            if (trap.get().inits.get() > 1) {
                trap.get().passedLater.incrementAndGet();
            }
        }

        @Override
        public void close() {
            trap.get().closes.incrementAndGet();
        }
    }
}
