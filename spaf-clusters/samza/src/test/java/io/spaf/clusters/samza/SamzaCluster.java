package io.spaf.clusters.samza;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.Cluster;
import io.spaf.clusters.Jvms;
import io.spaf.conformance.broker.Ports;
import io.spaf.conformance.provider.Brokers;
import io.spaf.examples.face.FaceRecognition;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** Samza has no daemons: a cluster is ZooKeeper, Kafka, and as many of the application's processes as one starts. */
final class SamzaCluster implements Cluster {
    private final ZooKeeperServer zookeeper;
    private final ServerCnxnFactory listener;

    SamzaCluster(Path folder) throws IOException, InterruptedException {
        zookeeper = new ZooKeeperServer(folder.toFile(), folder.toFile(), 1000);
        listener = ServerCnxnFactory.createFactory(new InetSocketAddress(Ports.LOOPBACK, 0), 100);
        listener.startup(zookeeper);
    }

    @Override
    public Config settings() {
        return ConfigFactory.parseMap(Map.of(
                "context.samza.zookeeper",
                Ports.LOOPBACK + ":" + listener.getLocalPort(),
                "context.samza.kafka.bootstrap-servers",
                Brokers.kafka().bootstrapServers(),
                "context.samza.min-processes",
                2,
                "context.samza.properties.job.coordinator.zk.session.timeout.ms",
                6000));
    }

    /** The archive runs its jar's main class, which is the face example's. */
    @Override
    public Peers submit(Path jar, String mainClass, Path config) throws IOException {
        Peers peers = mainClass.equals(FaceRecognition.class.getName())
                ? fromArchive(jar, config)
                : fromJar(jar, mainClass, config, List.of());
        peers.start();
        peers.start();
        return peers;
    }

    /** With no process started yet. */
    Peers fromJar(Path jar, String mainClass, Path config, List<String> options) {
        List<String> arguments = new ArrayList<>(options);
        arguments.addAll(List.of("-Dconfig.file=" + config, mainClass));
        return new Peers(Jvms.java(jar.toString(), arguments), config.getParent());
    }

    List<String> topLevelNodes() {
        return List.copyOf(zookeeper.getZKDatabase().getNode("/").getChildren());
    }

    @Override
    public void close() {
        listener.shutdown();
    }

    private static Peers fromArchive(Path jar, Path config) throws IOException {
        Path home = Files.createDirectory(config.resolveSibling("un packed"));
        String archive = jar.toString().replaceFirst("\\.jar$", "-samza.tar.gz");
        Peers.run("tar", "-xzf", archive, "-C", home.toString());
        Path shipped = home.resolve("config/application.conf").toRealPath();
        Files.copy(config, shipped, StandardCopyOption.REPLACE_EXISTING);
        ProcessBuilder script =
                new ProcessBuilder(home.resolve("bin/run-app.sh").toString());
        script.environment().put("JAVA_OPTS", String.join(" ", Jvms.OPTIONS));
        return new Peers(script, config.getParent());
    }
}
