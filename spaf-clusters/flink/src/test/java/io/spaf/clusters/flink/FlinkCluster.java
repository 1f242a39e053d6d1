package io.spaf.clusters.flink;

import static io.spaf.conformance.broker.Ports.LOOPBACK;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.spaf.clusters.Cluster;
import io.spaf.clusters.Jvms;
import io.spaf.conformance.broker.ChildProcess;
import io.spaf.conformance.broker.Ports;
import io.spaf.conformance.provider.Rig;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** A session cluster: a job manager, and two task managers with one slot each. They start as Flink's scripts would. */
final class FlinkCluster implements Cluster {
    private static final String LIB = Path.of("home/target/lib").toAbsolutePath() + "/*";

    private final HttpClient http = HttpClient.newHttpClient();
    private final List<ChildProcess> daemons = new ArrayList<>();
    private final int restPort = Ports.free();
    private final Path folder;
    private int commands;

    FlinkCluster(Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("config.yaml"), """
                jobmanager.rpc.address: 127.0.0.1
                jobmanager.rpc.port: %d
                jobmanager.bind-host: 127.0.0.1
                rest.address: 127.0.0.1
                rest.bind-address: 127.0.0.1
                rest.port: %d
                taskmanager.host: 127.0.0.1
                taskmanager.bind-host: 127.0.0.1
                taskmanager.numberOfTaskSlots: 1
                taskmanager.cpu.cores: 1
                taskmanager.memory.task.heap.size: 256m
                taskmanager.memory.task.off-heap.size: 32m
                taskmanager.memory.framework.heap.size: 128m
                taskmanager.memory.framework.off-heap.size: 128m
                taskmanager.memory.managed.size: 16m
                taskmanager.memory.network.min: 32m
                taskmanager.memory.network.max: 32m
                taskmanager.memory.jvm-metaspace.size: 256m
                taskmanager.memory.jvm-overhead.min: 192m
                taskmanager.memory.jvm-overhead.max: 192m
                heartbeat.interval: 1s
                metrics.fetcher.update-interval: 500ms
                pekko.ask.timeout: 1min
                """.formatted(Ports.free(), restPort));
        startDaemon("entrypoint.StandaloneSessionClusterEntrypoint", () -> true);
        startWorker();
        startWorker();
        Rig.await().ignoreExceptions().until(() -> json("/overview").getInt("slots-available") == 2);
    }

    @Override
    public SubmittedJob submit(Path jar, String mainClass, Path config) {
        return run(config, "-c", mainClass, jar.toString());
    }

    /** {@code flink run}, with the application's configuration file. */
    SubmittedJob run(Path config, String... arguments) {
        List<String> command = new ArrayList<>(List.of("run"));
        command.addAll(List.of(arguments));
        return new SubmittedJob(this, flink(List.of("-Dconfig.file=" + config), command));
    }

    /** {@code flink stop}, with the savepoint outside the job's checkpoint folder. */
    ChildProcess stop(String job) {
        return flink(
                List.of(), List.of("stop", "-p", folder.resolve("savepoints").toString(), job));
    }

    /** Sends SIGKILL to the newest worker that is alive, and starts another. */
    void killWorker() {
        daemons.stream()
                .filter(daemon -> daemon.process().isAlive())
                .reduce((older, newer) -> newer)
                .orElseThrow()
                .kill();
        startWorker();
    }

    @Override
    public void replaceWorker(long killedPid) {
        startWorker();
    }

    String get(String path) throws IOException, InterruptedException {
        URI uri = URI.create("http://" + LOOPBACK + ":" + restPort + path);
        return http.send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    Config json(String path) throws IOException, InterruptedException {
        return ConfigFactory.parseString(get(path));
    }

    String logs() {
        return daemons.stream().map(ChildProcess::output).collect(Collectors.joining());
    }

    @Override
    public void close() {
        daemons.forEach(ChildProcess::kill);
    }

    private void startWorker() {
        startDaemon("taskexecutor.TaskManagerRunner", () -> Ports.answers(restPort));
    }

    private void startDaemon(String main, BooleanSupplier ready) {
        ProcessBuilder command = java(List.of(), "runtime." + main, List.of("--configDir", folder.toString()));
        daemons.add(ChildProcess.start(main, command, folder.resolve("daemon-" + daemons.size() + ".log"), ready));
    }

    private ChildProcess flink(List<String> options, List<String> arguments) {
        ProcessBuilder command = java(options, "client.cli.CliFrontend", arguments);
        command.environment().put("FLINK_CONF_DIR", folder.toString());
        return ChildProcess.start("flink", command, folder.resolve("command-" + commands++ + ".log"), () -> true);
    }

    private ProcessBuilder java(List<String> options, String main, List<String> arguments) {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of(
                "-Xmx512m",
                "-Djava.io.tmpdir=" + folder,
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "org.apache.flink." + main));
        all.addAll(arguments);
        return Jvms.java(LIB, all).directory(folder.toFile());
    }
}
