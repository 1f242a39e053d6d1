package io.spaf.benchmarks.storm;

import io.spaf.benchmarks.work.Task;
import io.spaf.benchmarks.work.Trial;
import io.spaf.benchmarks.work.Workload;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.topology.TopologyBuilder;

/** Runs the variant {@code defaults}, or {@code tuned} with what Storm's performance guide advises for throughput. */
public final class OnStorm {
    private static final String LOOPBACK = "127.0.0.1";

    private OnStorm() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Trial.run(args, OnStorm::run);
    }

    private static void run(Task task) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        Generated generated = new Generated(builder, task);
        switch (task.workload()) {
            case CHAIN -> generated.chain();
            case WINDOWS, MILLION_KEYS, HOT_KEY -> generated.sums();
            case JOIN -> generated.join();
            case PICTURES -> generated.pictures();
            case KAFKA -> new Connected(builder, task).invoices();
            default -> throw new IllegalArgumentException("Storm has no usual way to do " + task.workload());
        }
        cluster(task).submitTopology("benchmark", configuration(task), builder.createTopology());
    }

    private static Config configuration(Task task) {
        Config config = new Config();
        // A tuple that timed out on a busy machine would be written twice.
        config.setMessageTimeoutSecs(600);
        // These would outgrow the heap. A windowed bolt acks a window only when the next one closes, so it needs two.
        switch (task.workload()) {
            case PICTURES -> config.setMaxSpoutPending(100);
            case WINDOWS, HOT_KEY -> config.setMaxSpoutPending(1_250_000);
            default -> {}
        }
        if (task.variant().equals("tuned")) {
            config.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
            config.setStatsSampleRate(0.001);
            config.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
            config.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
            if (task.workload() != Workload.WINDOWS) {
                // Either would stall a windowed bolt. It acks late, and emits from a thread that Storm never flushes.
                config.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1_000);
                config.put(Config.TOPOLOGY_BATCH_FLUSH_INTERVAL_MILLIS, 10);
                config.setMaxSpoutPending(20_000);
            }
        }
        return config;
    }

    /** Storm's own, but for its ZooKeeper, which would listen on all interfaces, and its store of metrics. */
    private static LocalCluster cluster(Task task) throws Exception {
        File data = new File(task.folder());
        NIOServerCnxnFactory zooKeeper = new NIOServerCnxnFactory();
        zooKeeper.configure(new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], 0), 0);
        zooKeeper.startup(new ZooKeeperServer(data, data, ZooKeeperServer.DEFAULT_TICK_TIME));
        return new LocalCluster.Builder()
                .withDaemonConf(Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK))
                .withDaemonConf(Config.STORM_ZOOKEEPER_PORT, zooKeeper.getLocalPort())
                .withDaemonConf(Config.STORM_LOCAL_HOSTNAME, LOOPBACK)
                .withDaemonConf(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS, true)
                .withDaemonConf(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName())
                .build();
    }
}
