package io.spaf.storm;

import static io.spaf.conformance.provider.MemoryLog.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import io.spaf.api.Collector;
import io.spaf.api.ConfigurationException;
import io.spaf.api.Job;
import io.spaf.api.JobFailedException;
import io.spaf.api.Processor;
import io.spaf.api.Source;
import io.spaf.api.Topology;
import io.spaf.api.flow.Pipeline;
import io.spaf.conformance.provider.MemoryLog;
import io.spaf.conformance.provider.MemoryOutput;
import io.spaf.conformance.provider.Rig;
import io.spaf.conformance.provider.Shared;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.daemon.worker.WorkerState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StormProviderTest {
    private final MemoryOutput output = new MemoryOutput();
    private Rig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new Rig(folder, ConfigFactory.empty());
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            worker = 2                                         | Did you mean 'workers'
            workers = 0                                        | context.storm.workers
            local = false                                      | with storm jar
            properties.topology.acker.executors = 0            | topology.acker.executors must stay 1
            properties."topology.enable.message.timeouts" = true | topology.enable.message.timeouts must stay false
            properties.topology.max.task.parallelism = 1       | topology.max.task.parallelism must stay unset
            properties.topology.transfer.buffer.size = many    | TOPOLOGY_TRANSFER_BUFFER_SIZE
            """)
    void aSettingThatCannotWorkIsRefusedBeforeTheStart(String setting, String message) {
        rig.set("context.storm { " + setting + " }");

        assertThatThrownBy(() -> rig.start(relay(rig.bounded(MemoryLog.of("a")), output)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(message);
    }

    @Test
    void twoWorkersCarrySerialisedTuplesInFullUnderBackpressure() throws Exception {
        rig.set("""
                context.storm { workers = 2, debug = true }
                context.storm.properties {
                  topology.testing.always.try.serialize = true
                  topology.executor.receive.buffer.size = 4
                }""");
        MemoryLog input = MemoryLog.ofNumbers(2000, 2);

        Job job = rig.start(new Topology()
                .setSource("In", rig.bounded(input))
                .addProcessor(
                        "Inflate",
                        (Object key, Integer number, Collector<Integer, byte[]> out) ->
                                out.collect(number, new byte[10_000]))
                .addProcessor(
                        "Slow",
                        (Integer number, byte[] bytes, Collector<Integer, Integer> out) -> {
                            Thread.sleep(1);
                            out.collect(number, number);
                        },
                        "Inflate",
                        3)
                .setSink("Out", rig.sink(output))
                .rebalance("Slow", "Out"));
        assertThat(workersOf(job)).hasSize(2);
        job.await();

        assertThat(output.values()).containsExactlyInAnyOrderElementsOf(numbers(0, 2000));
        assertThat(input.committed()).isEqualTo(2000);
    }

    @Test
    void recordsThatALostWorkerHadNotFlushedAreReadAgain() throws Exception {
        rig.set("context { parallelism = 1, checkpoint.interval = 1h, storm.workers = 2 }");
        Shared<CountDownLatch> gate = rig.share(new CountDownLatch(1));
        Job job = rig.start(new Topology()
                .setSource("In", rig.bounded(MemoryLog.ofNumbers(2000, 1)))
                .addProcessor("Gate", (Object key, Integer number, Collector<Object, Integer> out) -> {
                    if (number == 1999) {
                        gate.get().await();
                    }
                    out.collect(key, number);
                })
                .setSink("Out", rig.sink(output))
                .rebalance("Gate", "Out"));

        try {
            Rig.await().until(() -> output.written() > 0);
            restartWorkerOf(job, "1-");
        } finally {
            gate.get().countDown();
        }
        job.await();

        assertThat(new HashSet<>(output.values())).isEqualTo(new HashSet<>(numbers(0, 2000)));
    }

    @Test
    void metricsShowInStormsRegistryAndOutlastALostWorker() throws Exception {
        rig.set("context { parallelism = 1, checkpoint.interval = 1h, storm.workers = 2 }");
        Job job = rig.start(new Topology()
                .setSource("In, v1.0", rig.endless(MemoryLog.ofNumbers(7, 1)))
                .setSink("Out", rig.sink(output))
                .rebalance("In, v1.0", "Out"));
        Rig.await()
                .untilAsserted(
                        () -> assertThat(gauge(job, "spaf.Out.records.in")).isEqualTo(7L));

        restartWorkerOf(job, "1-");

        Rig.await()
                .untilAsserted(() ->
                        assertThat(gauge(job, "spaf.In%2C+v1%2E0.records.out")).isEqualTo(14L));
        Rig.await()
                .untilAsserted(
                        () -> assertThat(job.metrics().get("Out").recordsIn()).isEqualTo(14));
    }

    @Test
    void afterALostWorkerStateInMemoryIsBuiltAgainAndItsTotalsAreRight() throws Exception {
        rig.set("context { parallelism = 1, checkpoint.interval = 100ms, storm.workers = 2 }");
        Shared<CountDownLatch> gate = rig.share(new CountDownLatch(1));
        MemoryLog input = MemoryLog.ofNumbers(2000, 1);
        Pipeline pipeline = new Pipeline();
        pipeline.from("In", rig.<Object, Integer>bounded(input))
                .peek((key, number) -> {
                    if (number == 1999) {
                        gate.get().await();
                    }
                })
                .groupBy((key, number) -> "all")
                .process((String key, Integer number, Collector<String, Integer> out) -> out.collect(key, number))
                .named("Keyed")
                .groupByKey()
                .count()
                .to("Out", rig.sink(output));
        Job job = rig.start(pipeline.toTopology());

        try {
            Rig.await().until(() -> job.metrics().get("Keyed").recordsIn() > 0);
            restartWorkerOf(job, "1-");
        } finally {
            gate.get().countDown();
        }
        job.await();

        assertThat(output.values()).containsExactly(2000L);
        assertThat(input.committed()).isEqualTo(2000);
    }

    @Test
    void aJobWhoseWorkerEndsAgainAndAgainBeforeAnyCommitFails() throws Exception {
        rig.set("context { parallelism = 1, checkpoint.interval = 1h, storm.workers = 2 }");
        Job job = rig.start(relay(rig.endless(MemoryLog.of("a")), output));

        for (int attempt = 1; attempt <= Coordinator.MAX_FRUITLESS; attempt++) {
            long seen = attempt;
            Rig.await().until(() -> job.metrics().get("Out").recordsIn() >= seen);
            restartWorkerOf(job, "1-");
        }

        assertThatThrownBy(job::await).hasMessageContainingAll("same commit 10 times", "a worker was restarted");
    }

    @Test
    void aStopBehindASlowProcessorHasFewRecordsToWaitFor() {
        rig.set("context.parallelism = 1");
        MemoryLog input = MemoryLog.ofNumbers(20_000, 1);
        Job job = rig.start(new Topology()
                .setSource("In", rig.endless(input))
                .addProcessor("Slow", (Object key, Object value, Collector<Object, Object> out) -> {
                    Thread.sleep(10);
                    out.collect(key, value);
                })
                .rebalance("In", "Slow")
                .setSink("Out", rig.sink(output)));
        Rig.await().until(() -> output.written() > 50);
        long written = output.written();

        job.stop();

        assertThat(output.values()).hasSizeLessThan((int) written + 500).hasSize((int) input.committed());
    }

    @Test
    void aProcessorSlowerThanTheMessageTimeoutCausesNoReplay() {
        rig.set("context.storm.properties.topology.message.timeout.secs = 1");

        rig.run(new Topology()
                .setSource("In", rig.bounded(MemoryLog.of("a")))
                .addProcessor("Slow", (Object key, Object value, Collector<Object, Object> out) -> {
                    Thread.sleep(3500);
                    out.collect(key, value);
                })
                .rebalance("In", "Slow")
                .setSink("Out", rig.sink(output)));

        assertThat(output.values()).containsExactly("a");
    }

    @Test
    void aFailedJobLeavesNoThreadOrFileThoughAProcessorSwallowsItsInterrupt() throws IOException {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        List<Path> files = clusterFolders();
        Shared<CountDownLatch> stuck = rig.share(new CountDownLatch(1));
        Topology topology = new Topology()
                .addSource("In", rig.endless(MemoryLog.of("a")))
                .addProcessor(
                        "Stuck",
                        (Object key, Object value, Collector<Object, Object> out) -> {
                            stuck.get().countDown();
                            while (!Thread.interrupted()) {
                                LockSupport.park();
                            }
                        },
                        "In",
                        1)
                .addProcessor(
                        "Broken",
                        (Object key, Object value, Collector<Object, Object> out) -> {
                            stuck.get().await();
                            throw new AssertionError("broken");
                        },
                        "In",
                        1)
                .addSink("Out", rig.sink(output), "Stuck", "Broken");

        assertThatThrownBy(() -> rig.run(topology))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("'Broken'");

        assertThat(clusterFolders()).isSubsetOf(files);
        Rig.await()
                .atMost(Duration.ofSeconds(30))
                .pollInSameThread()
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .filteredOn(thread ->
                                !threads.contains(thread) && !thread.getName().startsWith("ForkJoinPool"))
                        .isEmpty());
    }

    @Test
    void aProcessorIsClosedInItsOwnThreadAndAnErrorThereFailsTheJob() {
        Topology topology = new Topology()
                .setSource("In", rig.bounded(MemoryLog.of("a")))
                .addProcessor("Model", new FailsToClose())
                .rebalance("In", "Model")
                .setSink("Out", rig.sink(output));

        assertThatThrownBy(() -> rig.run(topology))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("'Model'", "closing", "same thread: true");
    }

    @Test
    void aJobRunsOnWhenAnotherInTheSameJvmEnds(@TempDir Path folder) {
        MemoryLog input = new MemoryLog();
        rig.start(relay(rig.endless(input), output));

        try (Rig other = new Rig(folder, ConfigFactory.parseString("application.name = \"a.b/c: é\""))) {
            other.run(relay(other.bounded(MemoryLog.of("a")), new MemoryOutput()));
        }
        input.append("p0", List.of("b"));

        Rig.await().until(() -> input.committed() == 1);
        assertThat(output.values()).containsExactly("b");
    }

    private Topology relay(Source<Object, Object> source, MemoryOutput to) {
        return new Topology()
                .setSource("In", source)
                .setSink("Out", rig.sink(to))
                .rebalance("In", "Out");
    }

    /** Does what a supervisor does on a cluster, for the worker of the component whose name begins so. */
    private static void restartWorkerOf(Job job, String component) throws Exception {
        for (Worker worker : workersOf(job).values()) {
            WorkerState state = field(worker, "workerState");
            if (state.getLocalTaskIds().stream()
                    .map(state.getTaskToComponent()::get)
                    .anyMatch(name -> name != null && name.startsWith(component))) {
                worker.shutdown();
                clusterOf(job).startWorker(state.getPort());
                return;
            }
        }
        throw new AssertionError("No worker runs " + component);
    }

    private static LocalCluster clusterOf(Job job) throws ReflectiveOperationException {
        return field(field(job, "job"), "cluster");
    }

    private static Map<Integer, Worker> workersOf(Job job) throws ReflectiveOperationException {
        return field(clusterOf(job), "workers");
    }

    private static Object gauge(Job job, String name) throws ReflectiveOperationException {
        for (Worker worker : workersOf(job).values()) {
            WorkerState state = field(worker, "workerState");
            for (var gauge : state.getMetricRegistry().getRegistry().getGauges().entrySet()) {
                if (gauge.getKey().endsWith(name)) {
                    return gauge.getValue().getValue();
                }
            }
        }
        return null;
    }

    @SuppressWarnings("unchecked")
    private static <T> T field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return (T) field.get(owner);
    }

    private static List<Path> clusterFolders() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.filter(file -> file.getFileName()
                            .toString()
                            .startsWith("spaf-storm-" + ProcessHandle.current().pid() + "-"))
                    .toList();
        }
    }

    private static final class FailsToClose implements Processor<Object, Object, Object, Object> {
        private transient Thread thread;

        @Override
        public void init() {
            thread = Thread.currentThread();
        }

        @Override
        public void process(Object key, Object value, Collector<Object, Object> out) {}

        @Override
        public void close() {
            throw new IllegalStateException("same thread: " + (thread == Thread.currentThread()));
        }
    }
}
