package io.spaf.samza;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.Collector;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.StreamProcessing;
import io.spaf.api.Topology;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.samza.config.Config;
import org.apache.samza.metrics.Counter;
import org.apache.samza.metrics.MetricsReporter;
import org.apache.samza.metrics.MetricsReporterFactory;
import org.apache.samza.metrics.ReadableMetricsRegistry;
import org.junit.jupiter.api.Test;

/** Tasks share one run loop, and must not hold each other up or outlive their job. */
interface TaskCases {
    Rig rig();

    @Test
    default void instancesStartSideBySideAndEachKeepsToOneThread() {
        Shared<CountDownLatch> started = rig().share(new CountDownLatch(5));
        Shared<Set<Thread>> threads = rig().share(ConcurrentHashMap.newKeySet());

        rig().run(new Topology()
                .setSource("In", rig().bounded(MemoryLog.ofNumbers(10_000, 2)))
                .addProcessor("Meet", new Meet(started, threads), "In", 5)
                .setSink("Out", rig().sink(new MemoryOutput())));

        assertThat(threads.get()).hasSize(5);
    }

    @Test
    default void aBlockedInstanceWithAFullMailboxLeavesOthersWorking() {
        MemoryLog input = new MemoryLog();
        MemoryOutput output = new MemoryOutput();
        Shared<CountDownLatch> blocked = rig().share(new CountDownLatch(1));
        Shared<CountDownLatch> release = rig().share(new CountDownLatch(1));
        rig().start(flood().addProcessor("Block", (Object key, Object value, Collector<Object, Object> out) -> {
                    blocked.get().countDown();
                    release.get().await();
                })
                .rebalance("Flood", "Block")
                .addSink("Nothing", rig().sink(new MemoryOutput()), "Block")
                .addSource("In", rig().endless(input))
                .addSink("Out", rig().sink(output), "In")
                .rebalance("In", "Out"));

        try {
            Rig.await().until(() -> blocked.get().getCount() == 0);
            input.append("p0", numbers(0, 20_000));
            Rig.await().until(() -> input.committed() == 20_000);
        } finally {
            release.get().countDown();
        }
        assertThat(output.values()).hasSize(20_000);
    }

    @Test
    default void aFailureEndsWaitingTasksClosesThemAllAndLeavesNoThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Shared<CountDownLatch> waiting = rig().share(new CountDownLatch(2));
        Shared<AtomicInteger> closes = rig().share(new AtomicInteger());
        Topology topology = flood().addProcessor("Wait", new WaitForEver(waiting, closes))
                .rebalance("Flood", "Wait")
                .addSource("In", rig().bounded(MemoryLog.of("a")))
                .addProcessor("Fail", (Object key, Object value, Collector<Object, Object> out) -> {
                    waiting.get().await();
                    throw new IllegalStateException("the first error");
                })
                .addSink("Out", rig().sink(new MemoryOutput()), "Wait", "Fail");

        assertThatThrownBy(() -> rig().run(topology))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Fail'", "the first error");

        assertThat(closes.get()).hasValue(2);
        Rig.await().untilAsserted(() -> {
            Set<Thread> left = new HashSet<>(Thread.getAllStackTraces().keySet());
            left.removeAll(before);
            assertThat(left).map(Thread::getName).noneMatch(name -> name.matches("(?i)(samza|spaf|pool).*"));
        });
    }

    @Test
    default void anErrorInCloseFailsAJobThatWouldHaveFinished() {
        Topology topology = new Topology()
                .setSource("In", rig().bounded(MemoryLog.of("a")))
                .addProcessor(
                        "Wait", new WaitForEver(rig().share(new CountDownLatch(0)), rig().share(new AtomicInteger())))
                .setSink("Out", rig().sink(new MemoryOutput()));

        assertThatThrownBy(() -> rig().run(topology))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Wait'", "cannot close");
    }

    @Test
    default void aReporterOfSamzasSeesEachNodesMetrics() {
        Reporter.REGISTRIES.clear();
        rig().set(ConfigFactory.parseMap(Map.of(
                "context.samza.properties.metrics.reporters",
                "test",
                "context.samza.properties.metrics.reporter.test.class",
                Reporter.class.getName())));

        rig().run(new Topology()
                .setSource("In", rig().bounded(MemoryLog.ofNumbers(100, 2)))
                .setSink("Out", rig().sink(new MemoryOutput()))
                .rebalance("In", "Out"));

        assertThat(Reporter.REGISTRIES.stream()
                        .filter(registry -> registry.getGroups().contains("spaf"))
                        .map(registry -> registry.getGroup("spaf").get("Out.records.in"))
                        .filter(Objects::nonNull)
                        .map(counter -> ((Counter) counter).getCount()))
                .containsExactly(50L, 50L);
    }

    private static Topology flood() {
        return new Topology()
                .addSource(
                        "Flood",
                        StreamProcessing.createSource(
                                ConfigFactory.parseString("source { type = sequence, count = 1000000000000 }")));
    }

    /** Notes the registries that Samza shows to it. */
    final class Reporter implements MetricsReporterFactory, MetricsReporter {
        static final List<ReadableMetricsRegistry> REGISTRIES = new CopyOnWriteArrayList<>();

        @Override
        public MetricsReporter getMetricsReporter(String name, String container, Config config) {
            return this;
        }

        @Override
        public void register(String source, ReadableMetricsRegistry registry) {
            REGISTRIES.add(registry);
        }

        @Override
        public void start() {}

        @Override
        public void stop() {}
    }

    /** Starts only once all its instances do, and notes the threads that call it. */
    record Meet(Shared<CountDownLatch> started, Shared<Set<Thread>> threads)
            implements Processor<Object, Object, Object, Object> {
        @Override
        public void init() throws InterruptedException {
            threads.get().add(Thread.currentThread());
            started.get().countDown();
            started.get().await();
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            threads.get().add(Thread.currentThread());
        }

        @Override
        public void close() {
            threads.get().add(Thread.currentThread());
        }
    }

    /** Never returns from a record while the latch is counting, and fails to close. */
    record WaitForEver(Shared<CountDownLatch> waiting, Shared<AtomicInteger> closes)
            implements Processor<Object, Object, Object, Object> {
        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) throws InterruptedException {
            if (waiting.get().getCount() > 0) {
                waiting.get().countDown();
                new CountDownLatch(1).await();
            }
        }

        @Override
        public void close() {
            closes.get().incrementAndGet();
            throw new IllegalStateException("cannot close");
        }
    }
}
