package io.spaf.clusters.samza;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.spaf.clusters.ClusterJob;
import io.spaf.conformance.broker.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The processes of one job, all started by the same command. None is started again when it dies. */
final class Peers implements ClusterJob {
    private static final int KILLED = 128 + 9;

    private final ProcessBuilder command;
    private final Path folder;
    private final List<ChildProcess> all = new ArrayList<>();

    Peers(ProcessBuilder command, Path folder) {
        this.command = command.directory(folder.toFile());
        this.folder = folder;
    }

    static void run(String... command) throws IOException {
        assertThat(new ProcessBuilder(command).start().onExit().join().exitValue())
                .as(String.join(" ", command))
                .isZero();
    }

    ChildProcess start() {
        ChildProcess peer =
                ChildProcess.start("A process", command, folder.resolve("process-" + all.size() + ".log"), () -> true);
        all.add(peer);
        return peer;
    }

    List<ChildProcess> all() {
        return all;
    }

    @Override
    public boolean running() {
        return all.stream().anyMatch(peer -> peer.process().isAlive());
    }

    /** Whether all ended well, but for those that were killed. */
    @Override
    public boolean succeeded() {
        return !running()
                && all.stream()
                        .map(peer -> peer.process().exitValue())
                        .allMatch(status -> status == 0 || status == KILLED);
    }

    @Override
    public String output() {
        return all.stream().map(ChildProcess::output).collect(joining("\nThe next process:\n"));
    }

    @Override
    public void close() {
        all.parallelStream().forEach(ChildProcess::stop);
    }
}
