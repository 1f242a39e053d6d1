package io.spaf.storm;

import io.spaf.runtime.job.StoredFiles;
import io.spaf.runtime.stage.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.storm.Config;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStormClusterState;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormBase;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.TopologyStatus;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.SupervisorIfaceFactory;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Storm's workers inside this JVM, for one topology, and the ZooKeeper that they read it from. Storm's own
 * {@code LocalCluster} listens on all interfaces, leaves threads behind, and on closing kills the workers of every other
 * cluster in the JVM.
 *
 * <p>There is no Nimbus or supervisor. Embedded, they would take seconds to deal the tasks out once, and could later kill
 * a worker that a debugger has paused but never start one again. This leaves for the workers what they would have left.
 */
final class LocalCluster implements Cluster {
    private static final Logger LOG = LoggerFactory.getLogger(LocalCluster.class);
    private static final String LOOPBACK = "127.0.0.1";
    private static final String MACHINE = "embedded";

    private final Resources parts = new Resources();
    private final Map<String, Object> configuration = ConfigUtils.readStormConfig();
    private final LocalNetwork network = new LocalNetwork();
    private final Map<Integer, Worker> workers = new ConcurrentHashMap<>();
    private final String id;
    private final Path folder;

    private LocalCluster(String id, Map<String, Object> settings) throws IOException {
        this.id = id;
        folder = Files.createTempDirectory(
                "spaf-storm-" + ProcessHandle.current().pid() + "-");
        parts.add(quietly(() -> StoredFiles.deleteTree(folder)));
        configuration.putAll(settings);
        configuration.put(Config.TOPOLOGY_NAME, id);
        configuration.put(Config.STORM_ID, id);
        configuration.put(Config.STORM_CLUSTER_MODE, "local");
        configuration.put(Config.STORM_LOCAL_HOSTNAME, LOOPBACK);
        configuration.put(Config.STORM_LOCAL_DIR, folder.toAbsolutePath().toString());
    }

    /** Returns once the topology's workers are up. */
    static LocalCluster run(String id, Map<String, Object> settings, StormTopology topology) throws Exception {
        LocalCluster cluster = new LocalCluster(id, settings);
        try {
            int count = ObjectReader.getInt(settings.get(Config.TOPOLOGY_WORKERS));
            cluster.startZooKeeper();
            cluster.install(topology);
            cluster.assign(topology, count);
            for (int port = 1; port <= count; port++) {
                cluster.startWorker(port);
            }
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
        workers.values().forEach(worker -> quietly(worker::shutdown).run());
        workers.clear();
        parts.close();
    }

    /** @param port only names the worker. Nothing listens on it */
    void startWorker(int port) throws Exception {
        SupervisorIfaceFactory noSupervisor = () -> {
            throw new UnsupportedOperationException("This has the worker look in ZooKeeper.");
        };
        Worker worker = new Worker(configuration, network, id, MACHINE, 0, port, id + "-" + port, () -> noSupervisor);
        workers.put(port, worker);
        worker.start();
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

    /** A supervisor's part. The workers are given their whole configuration, so the topology adds none. */
    private void install(StormTopology topology) throws IOException {
        String root = ConfigUtils.supervisorStormDistRoot(configuration, id);
        Files.createDirectories(Path.of(root));
        Files.write(Path.of(ConfigUtils.supervisorStormCodePath(root)), Utils.serialize(topology));
        Files.write(Path.of(ConfigUtils.supervisorStormConfPath(root)), Utils.toCompressedJsonConf(Map.of()));
    }

    /** Nimbus's part. As under its default scheduler, tasks go to the workers in turn. */
    private void assign(StormTopology topology, int count) throws Exception {
        Map<List<Long>, NodeInfo> places = new HashMap<>();
        for (long task : StormCommon.stormTaskInfo(topology, configuration).keySet()) {
            places.put(List.of(task, task), new NodeInfo(MACHINE, Set.of(1 + (task - 1) % count)));
        }
        Assignment assignment = new Assignment(folder.toString());
        assignment.set_node_host(Map.of(MACHINE, LOOPBACK));
        assignment.set_executor_node_port(places);
        StormBase base = new StormBase(id, TopologyStatus.ACTIVE, count);
        base.set_component_debug(Map.of());

        IStormClusterState state = ClusterUtils.mkStormClusterState(
                configuration, new ClusterStateContext(DaemonType.SUPERVISOR, configuration));
        try {
            state.setAssignment(id, assignment, configuration);
            state.activateStorm(id, base, configuration);
            state.setupHeatbeats(id, configuration);
            state.setupErrors(id, configuration);
        } finally {
            state.disconnect();
        }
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
}
