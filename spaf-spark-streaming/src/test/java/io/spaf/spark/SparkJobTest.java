package io.spaf.spark;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spaf.api.Collector;
import io.spaf.api.ConfigurationException;
import io.spaf.api.Counter;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.ProcessorContext;
import io.spaf.api.Topology;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkStatusTracker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SparkJobTest extends EmbeddedSpark {
    private final MemoryOutput output = new MemoryOutput();

    @Test
    void aBacklogWaitsNeitherForATickNorForAQuietSourceAndIsFlushedOnlyAtACheckpoint() {
        rig.set("context { spark.batch-duration-seconds = 3600, checkpoint.interval = 1h }");

        Job job = rig.start(acrossAnExchange(MemoryLog.ofNumbers(100_000, 1)));

        Rig.await().until(() -> output.written() == 100_000);
        assertThat(output.values()).isEmpty();
        job.stop();
        assertThat(output.values()).hasSize(100_000);
    }

    @Test
    void overManyBatchesAProcessorKeepsItsThreadAndNoFilesOrThreadsPileUp() {
        rig.set("context { spark.batch-duration-seconds = 0.01, parallelism = 1 }");
        Shared<Set<Thread>> threads = rig.share(ConcurrentHashMap.newKeySet());
        MemoryLog input = new MemoryLog();
        Job job = rig.start(new Topology()
                .setSource("In", rig.endless(input))
                .addProcessor("Where", (Object key, Object value, Collector<Object, Object> out) -> {
                    threads.get().add(Thread.currentThread());
                    out.collect(key, value);
                })
                .rebalance("In", "Where")
                .setSink("Out", rig.sink(output)));

        for (int batch : numbers(0, 20)) {
            input.append("p0", numbers(batch, batch + 1));
            Rig.await().until(() -> output.written() > batch);
        }

        assertThat(shuffleFiles()).hasSizeLessThan(10);
        job.stop();
        assertThat(threads.get()).hasSize(1);
        Rig.await().until(() -> threads.get().stream().noneMatch(Thread::isAlive));
    }

    @Test
    void anIdleJobRunsNoBatchesUntilOneOfItsSourcesHasARecord() {
        rig.set("context.spark.batch-duration-seconds = 0.05");
        MemoryLog input = MemoryLog.of("first");
        rig.start(acrossAnExchange(input));
        Rig.await().until(() -> input.committed() == 1);
        SparkStatusTracker status = SparkContext.getOrCreate().statusTracker();
        AtomicInteger batches = new AtomicInteger();

        Rig.await().during(Duration.ofSeconds(1)).until(() -> {
            int now = status.getJobIdsForGroup(null).length;
            return now > 0 && batches.getAndSet(now) == now;
        });

        input.append("p0", numbers(0, 1));
        Rig.await().until(() -> input.committed() == 2);
    }

    @Test
    void anErrorThatSparkDeemsFatalFailsTheJobAndNotTheJvm() {
        assertFailsOnce(new StackOverflowError("too deep"));
    }

    @Test
    void anErrorThatCannotBeSerialisedKeepsItsCause() {
        assertFailsOnce(new Error("holds a connection") {
            final Object connection = new Object();
        });
    }

    @Test
    void aSecondJobInOneJvmIsRefusedAndTheFirstRunsOnWithoutAWebUi() {
        MemoryLog input = new MemoryLog();
        rig.start(acrossAnExchange(input));

        assertThatThrownBy(() -> rig.start(acrossAnExchange(new MemoryLog())))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("Stop the other job");

        input.append("p0", numbers(0, 10));
        Rig.await().until(() -> input.committed() == 10);
        assertThat(SparkContext.getOrCreate().uiWebUrl().isEmpty()).isTrue();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Needs a second loopback address")
    void theWebUiNamesAPortThatIsTakenAndOtherwiseListensOnLoopbackOnly() throws IOException {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        Topology topology = acrossAnExchange(new MemoryLog());
        int port;
        try (ServerSocket taken = new ServerSocket(0, 1, loopback)) {
            port = taken.getLocalPort();
            rig.set("context.spark.web-ui-port = " + port);
            assertThatThrownBy(() -> rig.start(topology))
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageContainingAll(String.valueOf(port), "context.spark.web-ui-port");
        }

        rig.start(topology);

        // Binding beside the UI would fail if that listened on every address.
        try (Socket browser = new Socket(loopback, port);
                ServerSocket beside = new ServerSocket(port, 1, InetAddress.getByName("127.0.0.2"))) {
            assertThat(browser.isConnected() && beside.isBound()).isTrue();
        }
    }

    @Test
    void sparksOwnMetricsShowEachNodesCountsAndItsOwnCounters() {
        MemoryLog input = MemoryLog.ofNumbers(10, 2);
        rig.start(new Topology()
                .setSource("In", rig.endless(input))
                .addProcessor("Count them", new Counting())
                .setSink("Out", rig.sink(output)));
        Rig.await().until(() -> input.committed() == 10);
        SparkContext spark = SparkContext.getOrCreate();

        var gauges = spark.env()
                .metricsSystem()
                .getSourcesByName("spaf")
                .head()
                .metricRegistry()
                .getGauges();

        assertThat(gauges.get("Out.records.in").getValue()).isEqualTo(10L);
        assertThat(gauges.get("Count them.counter.seen").getValue()).isEqualTo(10L);
    }

    private void assertFailsOnce(Error error) {
        Shared<Error> shared = rig.share(error);
        Shared<AtomicInteger> calls = rig.share(new AtomicInteger());

        assertThatThrownBy(() -> rig.run(new Topology()
                        .setSource("In", rig.bounded(MemoryLog.of("a")))
                        .addProcessor("Fail", (Object key, Object value, Collector<Object, Object> out) -> {
                            calls.get().incrementAndGet();
                            throw shared.get();
                        })
                        .setSink("Out", rig.sink(output))))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Fail'", error.getMessage())
                .cause()
                .isSameAs(error);
        assertThat(calls.get()).hasValue(1);
    }

    private Topology acrossAnExchange(MemoryLog input) {
        return new Topology()
                .setSource("In", rig.endless(input))
                .setSink("Out", rig.sink(output))
                .rebalance("In", "Out");
    }

    private static final class Counting implements Processor<Object, Object, Object, Object> {
        private transient Counter seen;

        @Override
        public void init(ProcessorContext context) {
            seen = context.counter("seen");
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {
            seen.increment();
            out.collect(key, value);
        }
    }
}
