package io.spaf.storm;

import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.stage.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.ProcessSimulator;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.daemon.supervisor.StandaloneSupervisor;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.daemon.supervisor.SupervisorUtils;
import org.apache.storm.daemon.worker.LogConfigManager;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.nimbus.NimbusInfo;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * ZooKeeper, Nimbus, a supervisor and its workers inside this JVM, for one topology. Storm's own {@code LocalCluster}
 * listens on all interfaces, leaves threads behind, and on closing kills the workers of every other cluster in the JVM.
 *
 * <p>Nimbus and the supervisor retire once the workers are up. Embedded, they could kill a worker that a debugger has
 * paused but never start one again, and their polling would be most of what an idle job costs.
 */
final class LocalCluster implements Cluster {
    private static final Logger LOG = LoggerFactory.getLogger(LocalCluster.class);
    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

    private final Resources parts = new Resources();
    private final Resources daemons = new Resources();
    private final Map<String, Object> configuration = ConfigUtils.readStormConfig();
    private final StormMetricsRegistry metrics = new StormMetricsRegistry();
    private final Path folder;
    private final int workers;

    private LocalCluster(Map<String, Object> settings) throws IOException {
        workers = ObjectReader.getInt(settings.get(Config.TOPOLOGY_WORKERS));
        folder = Files.createTempDirectory(
                "spaf-storm-" + ProcessHandle.current().pid() + "-");
        parts.add(quietly(() -> StoredFiles.deleteTree(folder)));
        configuration.putAll(settings);
        configuration.put(Config.STORM_CLUSTER_MODE, "local");
        configuration.put(Config.STORM_LOCAL_HOSTNAME, LOOPBACK);
        configuration.put(Config.STORM_LOCAL_DIR, path("daemons"));
        configuration.put(Config.BLOBSTORE_DIR, path("daemons"));
        configuration.put(Config.STORM_WORKERS_ARTIFACTS_DIR, path("artifacts"));
        configuration.put(DaemonConfig.STORM_HEALTH_CHECK_DIR, path("health"));
        configuration.put(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName());
        configuration.put(DaemonConfig.STORM_METRIC_PROCESSOR_CLASS, NoWorkerMetrics.class.getName());
        configuration.put(DaemonConfig.NIMBUS_MONITOR_FREQ_SECS, 1);
        configuration.put(DaemonConfig.NIMBUS_ASSIGNMENTS_SERVICE_THREADS, 1);
        // These only name the workers. Nothing listens on them.
        configuration.put(
                DaemonConfig.SUPERVISOR_SLOTS_PORTS,
                IntStream.rangeClosed(1, workers).boxed().toList());
    }

    /** Returns once the topology's workers are up. */
    static LocalCluster run(String name, Map<String, Object> settings, StormTopology topology) throws Exception {
        LocalCluster cluster = new LocalCluster(settings);
        try {
            cluster.startZooKeeper();
            Nimbus nimbus = cluster.startNimbus();
            cluster.startSupervisor(nimbus);
            nimbus.submitTopology(name, null, JSONValue.toJSONString(settings), Utils.addVersions(topology));
            // Each worker does this. Done here, it fills the wait, and a clash of logging jars is an error and no exit.
            new LogConfigManager().resetLogLevels();
            cluster.awaitWorkers();
            cluster.daemons.close();
            return cluster;
        } catch (Exception | LinkageError e) {
            cluster.close();
            throw e;
        }
    }

    @Override
    public boolean isRunning() {
        return true;
    }

    @Override
    public void close() {
        daemons.close();
        parts.close();
    }

    private void startZooKeeper() throws IOException, InterruptedException {
        Path data = folder.resolve("zookeeper");
        ZooKeeperServer server = new ZooKeeperServer(data.toFile(), data.toFile(), ZooKeeperServer.DEFAULT_TICK_TIME);
        server.setMaxSessionTimeout(ObjectReader.getInt(configuration.get(Config.STORM_ZOOKEEPER_SESSION_TIMEOUT)));
        parts.add(quietly(server.getTxnLogFactory()::close));
        NIOServerCnxnFactory listener = new NIOServerCnxnFactory();
        listener.configure(new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], 0), 0);
        parts.add(quietly(listener::shutdown));
        listener.startup(server);
        configuration.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK));
        configuration.put(Config.STORM_ZOOKEEPER_PORT, listener.getLocalPort());
    }

    private Nimbus startNimbus() throws Exception {
        NimbusInfo unreachable = new NimbusInfo(LOOPBACK, 0, false);
        Nimbus nimbus =
                new Nimbus(configuration, new Nimbus.StandaloneINimbus(), null, unreachable, null, null, null, metrics);
        daemons.add(quietly(nimbus::shutdown));
        nimbus.launchServer();
        if (!nimbus.awaitLeadership(START_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
            throw new TimeoutException("Storm's Nimbus did not start");
        }
        return nimbus;
    }

    private void startSupervisor(Nimbus nimbus) throws Exception {
        // A supervisor leaves its workers running when it closes.
        parts.add(quietly(() -> workerIds().forEach(ProcessSimulator::killProcess)));
        Supervisor supervisor =
                new Supervisor(new HashMap<>(configuration), new LocalNetwork(), new StandaloneSupervisor(), metrics);
        daemons.add(quietly(supervisor.getHeartbeatExecutor()::shutdownNow));
        daemons.add(quietly(supervisor));
        supervisor.setLocalNimbus(nimbus);
        nimbus.addSupervisor(supervisor);
        supervisor.launch();
    }

    /** A worker that is only half started could not be stopped. */
    private void awaitWorkers() throws InterruptedException, TimeoutException {
        long start = System.nanoTime();
        while (workerIds().stream().filter(Processes::isRunning).count() < workers) {
            if (System.nanoTime() - start > START_TIMEOUT.toNanos()) {
                throw new TimeoutException("Storm's workers did not start");
            }
            TimeUnit.MILLISECONDS.sleep(20);
        }
    }

    private Collection<String> workerIds() {
        return SupervisorUtils.supervisorWorkerIds(configuration);
    }

    private String path(String name) {
        return folder.resolve(name).toAbsolutePath().toString();
    }

    /** Trouble in tidying up does not change a job's outcome. */
    private static Runnable quietly(AutoCloseable part) {
        return () -> {
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn("A part of embedded Storm did not shut down cleanly", e);
            }
        };
    }

    /** Storm shows its table of embedded workers to subclasses only. */
    private static final class Processes extends ProcessSimulator {
        static boolean isRunning(String worker) {
            return processMap.containsKey(worker);
        }
    }
}
