package io.spaf.clusters.spark;

import static io.spaf.conformance.broker.Ports.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.AttachedJob;
import io.spaf.clusters.Cluster;
import io.spaf.clusters.ClusterJob;
import io.spaf.clusters.Jvms;
import io.spaf.conformance.broker.ChildProcess;
import io.spaf.conformance.broker.Ports;
import io.spaf.conformance.provider.Rig;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A standalone master and two workers. A job gets an executor of one core on each, and there is room for a driver. */
final class SparkCluster implements Cluster {
    private static final String DEFAULTS = """
            spark.cores.max 2
            spark.executor.cores 1
            spark.executor.memory 600m
            spark.driver.memory 600m
            spark.master.rest.enabled false
            spark.ui.enabled false
            """;

    private final SparkHome home;
    private final Path folder;
    private final int port = Ports.free();
    private final List<String> webUis = new ArrayList<>();
    private final List<ChildProcess> daemons = new ArrayList<>();

    SparkCluster(SparkHome home, Path folder) throws IOException {
        this.home = home;
        this.folder = folder;
        Files.writeString(folder.resolve("spark-defaults.conf"), DEFAULTS);
        startDaemon("master", "master.Master", "--port", String.valueOf(port));
        Rig.await().until(() -> Ports.answers(port));
        for (String name : List.of("worker-1", "worker-2")) {
            String work = folder.resolve(name).toString();
            startDaemon(name, "worker.Worker", "--cores", "2", "--memory", "2g", "--work-dir", work, url());
        }
        Rig.await().ignoreExceptions().until(() -> state().getInt("aliveworkers") == 2);
    }

    static String fetch(String url) throws IOException {
        try (InputStream page = URI.create(url).toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }

    Path folder() {
        return folder;
    }

    /** The master's, and then the workers'. */
    List<String> webUis() {
        return webUis;
    }

    /** What the master knows of workers, applications and drivers. */
    Config state() throws IOException {
        return ConfigFactory.parseString(fetch(webUis.get(0) + "/json/"));
    }

    @Override
    public ClusterJob submit(Path jar, String mainClass, Path config) throws IOException {
        return submit(jar, mainClass, config, "");
    }

    ClusterJob submit(Path jar, String mainClass, Path config, String javaOptions, String... options)
            throws IOException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("--driver-java-options", "'-Dconfig.file=" + config + "' " + javaOptions));
        arguments.addAll(List.of("--class", mainClass, jar.toString()));
        return sparkSubmit(config.getParent(), arguments);
    }

    /** Stops a driver that runs on a worker. */
    void kill(String driverId) throws IOException {
        List<String> arguments = List.of("org.apache.spark.deploy.Client", "kill", url(), driverId);
        AttachedJob.start(home.sparkClass(folder, arguments), Files.createTempDirectory(folder, "kill"))
                .awaitEnd();
    }

    @Override
    public void close() {
        daemons.forEach(daemon -> Jvms.killTree(daemon.process().toHandle()));
        daemons.forEach(ChildProcess::kill);
    }

    private ClusterJob sparkSubmit(Path from, List<String> options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("org.apache.spark.deploy.SparkSubmit", "--master", url()));
        arguments.addAll(options);
        return AttachedJob.start(home.sparkClass(folder, arguments), from);
    }

    private String url() {
        return "spark://" + LOOPBACK + ":" + port;
    }

    private void startDaemon(String name, String main, String... options) throws IOException {
        int webPort = Ports.free();
        webUis.add("http://" + LOOPBACK + ":" + webPort);
        List<String> arguments = new ArrayList<>(
                List.of("org.apache.spark.deploy." + main, "--host", LOOPBACK, "--webui-port", "" + webPort));
        arguments.addAll(List.of(options));
        daemons.add(ChildProcess.start(
                name, home.sparkClass(folder, arguments), folder.resolve(name + ".log"), () -> true));
    }
}
