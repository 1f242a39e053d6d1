package io.spaf.clusters.storm;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.AttachedJob;
import io.spaf.clusters.Cluster;
import io.spaf.clusters.Jvms;
import io.spaf.conformance.broker.ChildProcess;
import io.spaf.conformance.broker.Ports;
import io.spaf.conformance.broker.RedisServer;
import java.io.File;
import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;

/** ZooKeeper, Nimbus, a supervisor with two slots, and Redis. Storm's processes get the options that bin/storm gives. */
final class StormCluster implements Cluster {
    static final String REDIS_PASSWORD = "redis-sesame";

    private static final int ZOOKEEPER_PORT = 2181;
    private static final int NIMBUS_PORT = 6627;

    private final Path home;
    private final List<ChildProcess> daemons = new ArrayList<>();
    private final RedisServer redis;

    StormCluster(Path home) throws IOException {
        if (NetworkInterface.networkInterfaces()
                .anyMatch(network -> !network.getName().equals("lo"))) {
            throw new IllegalStateException(
                    "Storm listens on every interface. Run this through Maven, which hides them.");
        }
        this.home = home;
        install();
        redis = RedisServer.start("--requirepass", REDIS_PASSWORD);
        startDaemon(
                "zookeeper",
                () -> Ports.answers(ZOOKEEPER_PORT),
                "-Dzookeeper.admin.enableServer=false",
                "org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain",
                String.valueOf(ZOOKEEPER_PORT),
                home.resolve("zookeeper").toString());
        startDaemon("nimbus", () -> Ports.answers(NIMBUS_PORT), "org.apache.storm.daemon.nimbus.Nimbus");
        startDaemon(
                "supervisor",
                () -> ask(nimbus -> nimbus.getClusterInfo().get_supervisors_size()) > 0,
                "org.apache.storm.daemon.supervisor.Supervisor");
    }

    @Override
    public Config settings() {
        return ConfigFactory.parseString("workers = 2, redis.password = " + REDIS_PASSWORD)
                .withFallback(redis.address().atKey("redis"))
                .atPath("context.storm");
    }

    /** As {@code STORM_JAR_JVM_OPTS=-Dconfig.file=CONFIG storm jar JAR MAIN}. */
    @Override
    public StormJob submit(Path jar, String mainClass, Path config) {
        ProcessBuilder command =
                java("lib-worker", List.of(jar), List.of("-Dconfig.file=" + config, "-Dstorm.jar=" + jar, mainClass));
        String name = ConfigFactory.parseFile(config.toFile()).getString("application.name");
        return new StormJob(name, AttachedJob.start(command, config.getParent()));
    }

    @Override
    public void close() {
        daemons.forEach(daemon -> Jvms.killTree(daemon.process().toHandle()));
        redis.close();
    }

    Path home() {
        return home;
    }

    /** What the daemons have logged. */
    String output() {
        return daemons.stream().map(ChildProcess::output).collect(Collectors.joining());
    }

    boolean hasWorkers() {
        return daemons.stream()
                .anyMatch(daemon -> daemon.process().children().findAny().isPresent());
    }

    static <T> T ask(Question<T> question) {
        try (NimbusClient client = NimbusClient.Builder.withConf(Map.of()).build()) {
            return question.putTo(client.getClient());
        } catch (TException e) {
            throw new IllegalStateException(e);
        }
    }

    private void install() throws IOException {
        for (String lib : List.of("lib", "lib-worker")) {
            Files.createSymbolicLink(
                    home.resolve(lib), Path.of(lib, "target", "jars").toAbsolutePath());
        }
        Path conf = Files.createDirectory(home.resolve("conf"));
        Path logging = Files.createDirectory(home.resolve("log4j2"));
        Files.copy(Path.of("src", "test", "resources", "worker.xml"), logging.resolve("worker.xml"));
        Files.writeString(conf.resolve("storm.yaml"), """
                storm.local.hostname: localhost
                supervisor.slots.ports: [6700, 6701]
                storm.metricstore.class: org.apache.storm.metricstore.NoOpMetricStore
                storm.daemon.metrics.reporter.plugins: []
                worker.childopts: "-Xmx%HEAP-MEM%m OPTIONS"
                topology.worker.logwriter.childopts: "-Xmx64m OPTIONS"
                # Sooner than by default.
                nimbus.monitor.freq.secs: 1
                supervisor.monitor.frequency.secs: 1
                supervisor.worker.shutdown.sleep.secs: 1
                # A cluster may set this for every topology, and SPAF must not be bound by it.
                topology.max.task.parallelism: 1
                """.replace("OPTIONS", String.join(" ", Jvms.OPTIONS)));
    }

    private void startDaemon(String name, BooleanSupplier ready, String... arguments) {
        ProcessBuilder command = java("lib", List.of(), List.of(arguments)).directory(home.toFile());
        daemons.add(ChildProcess.start(name, command, home.resolve(name + ".log"), ready));
    }

    private ProcessBuilder java(String lib, List<Path> jars, List<String> arguments) {
        List<String> classpath = new ArrayList<>(List.of(home.resolve(lib) + File.separator + "*"));
        jars.forEach(jar -> classpath.add(jar.toString()));
        classpath.add(home.resolve("conf").toString());
        List<String> all = new ArrayList<>(List.of(
                "-Dstorm.options=",
                "-Dstorm.conf.file=",
                "-Dstorm.home=" + home,
                "-Dstorm.log.dir=" + home.resolve("logs")));
        all.addAll(arguments);
        return Jvms.java(String.join(File.pathSeparator, classpath), all);
    }

    @FunctionalInterface
    interface Question<T> {
        T putTo(Nimbus.Iface nimbus) throws TException;
    }
}
